title: Point-buy
unit: EP
pools: one
prices: points bought
study_list: true
great_hit: double damage
great_times: 2
bad_miss: weapon dropped
lacks:
  [wizard_spell_cost, wizard_times, pair_discount, free_mundane, attribute_prices, iq_point_price, wizard_cost,
   wizards_only, mundane, pairs_with]
