# The loser of a war looks at the cards that they staked. If there is a six among
# them, they win the war instead. If several losers have one, those fight on.
name: Underdog
description: A six in the loser's stake turns a war round.
script: ../scripts/underdog.rhai
