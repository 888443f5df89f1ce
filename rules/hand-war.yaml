# War with a choice: your top five cards are your hand, and you flip any of them.
# `strategies` gives each seat's way to choose (top, highest, lowest or random),
# and starts again if there are more seats. To compare them:
#   war-sandbox compare hand-war --vary 'params.strategies=[highest,top],[lowest,top]'
name: Hand War
description: Choose among your top five cards, by a strategy.
script: ../scripts/hand-war.rhai
params:
  hand: 5
  strategies: [highest, random]
