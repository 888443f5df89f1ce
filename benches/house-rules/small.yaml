# Five house rules that mostly do nothing, so that the cost of calling them shows.
house_rules: [colour-wins-ties, behind-wins-ties, war-prize, three-wars, streak]
