name: Always
sentence: "{cards:cards} {result:beats|loses to} every other card."
params:
  cards: 7
  result: beats
script_text: |
  const CARDS = cards_named(params.cards);

  fn beats(a, b) {
      if params.result == "beats" { a in CARDS && b !in CARDS } else { b in CARDS && a !in CARDS }
  }

tests:
  - name: a seven beats an ace
    deal: A / 7
    expect: {winners: [2]}
  - name: the queen of spades loses to a two
    deal: QS / 2H
    set: [params.cards=QS, params.result=loses to]
    expect: {winners: [2]}
  - name: another queen does not
    deal: QD / 2H
    set: [params.cards=QS, params.result=loses to]
    expect: {winners: [1]}
