# A character file says how someone entered the campaign. What happens later goes in the journal,
# so you never edit a total by hand. Wren and Osric are examples: change them, or delete them and their entry.
name: Wren
race: Human
class: hero

# The scores themselves. A human starts at 8, 8, 8 and adds 8 points.
st: 11
dx: 12
iq: 9
# Talents, spells and languages are paid from as many points as the IQ. One simple trade, here Farmer, is free.
talents: [Sword, Shield, Bow, Missile Weapons, Alertness, Swimming, Farmer]
languages: Common

# The equipment is paid for from this purse.
starting_money: 1000
equipment:
  - Shortsword
  - Longbow
  - 20 arrows
  - Dagger
  - Leather Armor
  - Small Shield
  - Small Backpack

background: A miller's daughter with no patience for flour.
# Only `tripsheet build --gm` shows this.
secret: The sword isn't hers.
