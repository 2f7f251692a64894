name: Party purse
stash: true
money: 40
