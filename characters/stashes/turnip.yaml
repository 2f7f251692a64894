name: Turnip
stash: true
capacity: 150
background: A mule of fixed opinions.
equipment: [10 rations, Labyrinth Kit, Crowbar]
