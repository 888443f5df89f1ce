# A jack, queen or king that you lose does not join the winner's pile. It goes to
# prison, face up, and counts for nobody. Win a war, and your prisoners come home.
name: Prisoners
description: Lost court cards wait in prison until you win a war.
sentence: A jack, queen or king that you lose goes to your prison, and not to the winner. Win a war, and your prisoners go back under your pile.
zones:
  prison: {each_player: true}
script: ../scripts/prisoners.rhai

tests:
  - name: a lost king goes to prison
    deal: A 5 / K 6
    set: [end.after_tricks=1]
    expect: {zones.prison: [[], [K]]}
  - name: and comes out when its owner wins a war
    deal: A 5 2 / K 5 9
    set: [war.stake=0, end.after_tricks=2]
    expect: {zones.prison: [[], []], players.1.cards: 5}
