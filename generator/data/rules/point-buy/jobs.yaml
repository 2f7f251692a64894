# basis says where a row's figures come from: "rules" (the two rule sets state the cost), "published"
# (the published game, as Henry J. Cobb's free TFT calculator lists it) or "default" (Tripsheet's own).
jobs:
  Caravan guard: {pay: 50, risk: 4/16, basis: rules}
  Farmhand: {pay: 10, risk: 3/18, basis: default}
  Laborer: {pay: 15, risk: 3/18, basis: default}
  Scribe: {pay: 35, risk: 3/18, basis: default}
  Artisan: {pay: 45, risk: 3/18, basis: default}
  Hunter: {pay: 25, risk: 4/17, basis: default}
  Sailor: {pay: 30, risk: 4/17, basis: default}
  Town guard: {pay: 40, risk: 4/17, basis: default}
  Mercenary: {pay: 90, risk: 5/15, basis: default}
  Burglar: {pay: 110, risk: 5/14, basis: default}
  Pit fighter: {pay: 200, risk: 6/13, basis: default}
