# One hand against the dealer, from six decks, for a bet of one point. The higher
# card wins the bet. On a tie the player doubles the bet and goes to war: winning
# or tying the war pays 1, and losing it costs 2. The house keeps 2.88%.
name: Casino War
description: One hand against the dealer, for a bet.
players: [Player, Dealer]
deck:
  copies: 6
end:
  after_tricks: 1
  winner_by: points
  play_for: points
script: ../scripts/casino-war.rhai

tests:
  - name: a win pays 1
    deal: K / 9
    expect: {players.0.points: 1, players.1.points: -1}
  - name: a loss costs 1
    deal: 9 / K
    expect: {players.0.points: -1, players.1.points: 1}
  - name: a tied war pays 1
    deal: 9 2 2 2 5 / 9 3 3 3 5
    expect: {players.0.points: 1, players.1.points: -1}
  - name: a lost war costs 2
    deal: 9 2 2 2 5 / 9 3 3 3 K
    expect: {players.0.points: -2, players.1.points: 2}
