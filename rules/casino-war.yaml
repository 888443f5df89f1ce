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
script: ../scripts/casino-war.rhai
