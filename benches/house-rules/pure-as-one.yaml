# The same games as pure.yaml.
script_text: |
  fn beats(a, b) {
      if (a.suit == "H") != (b.suit == "H") && a.suit != "" && b.suit != "" { return a.suit == "H"; }
      a.rank == 2 && b.rank == ACE
  }

  fn stake_size(card, depth) {
      if card.rank == 7 { 7 }
  }
