name: War Card
sentence: "{cards:cards} beats every other card, but only in a war."
params:
  cards: 2
script_text: |
  if rule("tie") != "war" { throw "this game has no wars"; }
  const CARDS = cards_named(params.cards);

  fn beats(a, b, game) {
      game.depth > 0 && a in CARDS && b !in CARDS
  }

tests:
  - name: a two wins a war against an ace
    deal: 7 A / 7 2
    set: [war.stake=0]
    expect: {winners: [2]}
  - name: and loses a plain trick
    deal: A / 2
    expect: {winners: [1]}
