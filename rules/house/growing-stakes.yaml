name: Growing Stakes
sentence: Each war stakes {more:1..9} cards more than the one before it in the same {within:game|trick}.
params:
  more: 1
  within: game
script_text: |
  fn on_start(game) {
      game.state.wars = 0;
  }

  fn on_war(game) {
      if params.within == "game" { game.state.wars += 1; }
  }

  fn stake_size(card, depth, game) {
      let wars = if params.within == "game" { game.state.wars } else { depth };
      // No deck has more than 50,000 cards.
      min(rule("war.stake") + params.more * (wars - 1), 50000)
  }

tests:
  - name: the first war stakes none, and the next trick's war one
    deal: 5 A 6 2 K 9 / 5 2 6 A Q 9
    set: [war.stake=0, end.after_tricks=2]
    expect: {players.0.cards: 11, players.1.pile: 9}
  - name: or each trick starts afresh
    deal: 5 A 6 2 K 9 / 5 2 6 A Q 9
    set: [war.stake=0, end.after_tricks=2, params.within=trick]
    expect: {players.0.cards: 6, players.1.cards: 6}
