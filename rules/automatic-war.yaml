# Any two on show starts a war among everyone who flipped, whatever the other
# cards are. A two that is turned up to decide a war starts another.
name: Automatic War
description: Any two on show starts a war.
sentence: If anyone turns up a two, everyone who flipped goes to war.
script: ../scripts/automatic-war.rhai

tests:
  - name: a two starts a war among all
    deal: 2 K / A Q / 9 J
    set: [war.stake=0]
    expect: {winners: [1], wars: 1}
  - name: a three does not
    deal: 3 K / A Q
    set: [end.after_tricks=1]
    expect: {wars: 0}
