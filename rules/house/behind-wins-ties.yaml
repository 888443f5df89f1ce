name: Behind Wins Ties
sentence: Among players who tie or would go to war, one who is {behind:1..100} cards or more behind wins at once.
params:
  behind: 10
script_text: |
  fn judge(leaders, game) {
      if leaders.len() == 1 { return; }
      for seat in leaders {
          let leads = leaders.filter(|other| other != seat).map(|other| game.cards(other) - game.cards(seat));
          if leads.min() >= params.behind { return seat; }
      }
  }

tests:
  - name: three cards behind is enough
    deal: 7 A A A A / 7 2
    set: [params.behind=3, war.stake=0, end.after_tricks=1]
    expect: {wars: 0, players.1.cards: 3}
  - name: two cards behind is not
    deal: 7 A A A / 7 2
    set: [params.behind=3, war.stake=0]
    expect: {wars: 1, winners: [1]}
