# A character file says how someone entered the campaign. What happens later goes in the journal,
# so you never edit a total by hand. Wren is an example: change her, or delete her and her entry.
name: Wren
race: Human

# The scores themselves. A human starts at 8, 8, 8 with 12 points, of which 4 must go to talents.
st: 11
dx: 12
iq: 9
talents: [Sword, Shield, Bow, Alertness, Swimming]

# The equipment is paid for from this purse.
starting_money: 300
equipment:
  - Shortsword
  - Leather Armor
  - Small Shield
  - 2 daggers

background: A miller's daughter with no patience for flour.
# Only `tripsheet build --gm` shows this.
secret: The sword isn't hers.
