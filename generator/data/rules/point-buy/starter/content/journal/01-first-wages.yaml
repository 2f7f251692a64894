# The journal says what has happened. Entries are replayed in the order of their file names.
title: First wages
who: Wren  # a name, a list of names, or party
text: |
  [[Wren]] takes a month's work at the gate. This text is Markdown.
events:
  # One roll of three dice for each week. Or write weeks: 4 in place of rolls:, and run `tripsheet roll`.
  - work: Town guard
    rolls: [11, 9, 4, 13]
  # The 4 was a success, and earned enough EP for a point.
  - raise: DX
  - buy: 2 torches
