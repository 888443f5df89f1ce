# The loser of a war looks at the cards that they staked. If there is a six among
# them, they win the war instead. If several losers have one, those fight on.
name: Underdog
description: A six in the loser's stake turns a war round.
sentence: If you lose a war with a six among the cards you staked, you win it instead. If several losers have a six, they go to war with each other.
script: ../scripts/underdog.rhai

tests:
  - name: a six in the loser's stake turns the war round
    deal: 7 2 6 2 3 / 7 4 4 4 A
    expect: {winners: [1], tallies.wars turned round: 1}
  - name: one in the winner's stake, or face up, does not
    deal: 7 2 2 2 6 / 7 6 4 4 A
    expect: {winners: [2]}
