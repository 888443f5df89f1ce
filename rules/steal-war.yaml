# Won cards wait in a won pile, as in Battle. The jack is a thief: take a trick
# with one, and you also steal the best card from each loser's won pile.
name: Steal War
description: A winning jack steals the loser's best won card.
sentence: Take a trick with a jack, and you steal the best card of each loser's won pile.
extends: battle
script: ../scripts/steal-war.rhai

tests:
  - name: the jack steals the ace from the loser's won pile
    deal: 2 J 4 / A 3 5
    set: [end.after_tricks=2, pickup.order=played]
    expect: {players.0.pile: 4 J 3 A, players.1.pile: 5 2}
