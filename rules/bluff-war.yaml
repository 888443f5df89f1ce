# One card each, and a bet. With three cards this is H. W. Kuhn's poker (1950), in
# which the best play bluffs, and the first player loses 1/18 of a point a hand.
#
#   war-sandbox --rules bluff-war --human 1 --strategies search --set match.rounds=10
name: Bluff War
description: Look at your one card, and bet on it or bluff.
deck:
  ranks: [J, Q, K]
  suits: 1
deal_each: 1
hand:
  size: 1
end:
  after_tricks: 1
  winner_by: points
  play_for: points
script: ../scripts/bluff-war.rhai

tests:
  - name: with no bet, the higher card wins the ante
    deal: Q / K
    choices: check, check
    expect: {players.0.points: -1, players.1.points: 1}
  - name: a fold gives up the ante, even with the better card
    deal: Q / J
    choices: check, bet, fold
    expect: {players.0.points: -1, players.1.points: 1}
  - name: a call doubles the stakes
    deal: K / Q
    choices: bet, call
    expect: {players.0.points: 2, players.1.points: -2}
