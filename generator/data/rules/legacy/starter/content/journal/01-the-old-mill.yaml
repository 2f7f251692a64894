# The journal says what has happened. Entries are replayed in the order of their file names.
title: The old mill
who: party  # a name, a list of names, or party
text: |
  [[Wren]] and [[Osric]] find out what has been howling in the mill. This text is Markdown.
events:
  - wound: 3
    who: Wren
  - defeated: 2 Wolves
  # The GM awards XP as they see fit, and each of the party gets this much.
  - xp: 350
  - raise: DX
    who: Wren
  - raise: mana
    who: Osric
  # One roll of three dice for each week. Or write weeks: 2 in place of rolls:, and run `tripsheet roll`.
  - work: Town guard
    who: Wren
    rolls: [11, 9]
  - work: Scribe
    who: Osric
    rolls: [12, 8]
