# War with a choice: your top five cards are your hand, and you flip any of them.
# `strategies` gives each seat's way to choose (top, highest, lowest or random),
# and starts again if there are more seats. To compare them:
#   war-sandbox compare hand-war --vary 'params.strategies=[highest,top],[lowest,top]'
name: Hand War
description: Choose among your top five cards, by a strategy.
sentence: The top {hand:1..10000} cards of your pile are your hand. Look at them, and flip any one. Stakes still come from the top.
script: ../scripts/hand-war.rhai
params:
  hand: 5
  strategies: [highest, random]

tests:
  - name: the highest of five meets the lowest of five
    deal: 5 9 2 K 3 A / 8 4 Q 3 7 2
    set: [end.after_tricks=1, pickup.order=played, "params.strategies=[highest, lowest]"]
    expect: {players.0.pile: 5 9 2 3 A K 3, players.1.pile: 8 4 Q 7 2}
