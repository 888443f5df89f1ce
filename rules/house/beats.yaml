name: Beats
sentence: "{cards:cards} beats {over:cards}."
params:
  cards: 2
  over: A
script_text: |
  const CARDS = cards_named(params.cards);
  const OVER = cards_named(params.over);

  fn beats(a, b) {
      a in CARDS && b in OVER
  }

tests:
  - name: a two beats an ace
    deal: A / 2
    expect: {winners: [2]}
  - name: and nothing else
    deal: 3 / 2
    expect: {winners: [1]}
  - name: a seven beats any court card
    deal: Q / 7
    set: [params.cards=7, "params.over=[J, Q, K]"]
    expect: {winners: [2]}
