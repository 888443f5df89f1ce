# Four house rules that all run after every trick.
house_rules:
  steal: {cards: J, count: 1}
  queens: {rule: steal, cards: Q, count: 2}
  forfeit: on
  war-prize: on
