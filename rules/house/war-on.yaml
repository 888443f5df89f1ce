name: War On
sentence: "{cards:cards} on show starts a war among all who flipped."
params:
  cards: 2
script: ../../scripts/automatic-war.rhai

tests:
  - name: a jack starts a war with an ace
    deal: J K / A Q
    set: [params.cards=J, war.stake=0]
    expect: {winners: [1], wars: 1}
  - name: and a two then does not
    deal: 2 / A
    set: [params.cards=J]
    expect: {winners: [2], wars: 0}
