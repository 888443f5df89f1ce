# In the usual deck a jack is 11, a queen 12, a king 13 and an ace 14.
name: Stake the Rank
sentence: A war on {cards:cards} stakes as many cards face down as its rank.
params:
  cards: all
script_text: |
  const CARDS = cards_named(params.cards);
  for card in deck() {
      if card in CARDS && (type_of(card.rank) != "i64" || card.rank < 0 || card.rank > 1000) {
          throw `the card ${card.name} has the rank ${card.rank}, and nobody can stake that many cards`;
      }
  }

  fn stake_size(card, depth) {
      if card in CARDS { card.rank }
  }

tests:
  - name: a war on twos stakes two
    deal: 2 3 3 K 5 / 2 A A 4 A
    set: [end.after_tricks=1]
    expect: {players.0.cards: 9, players.1.pile: A}
  - name: a card that is not named stakes the usual three
    deal: 2 3 3 K 5 / 2 A A 4 A
    set: [params.cards=7]
    expect: {winners: [2], tricks: 1}
