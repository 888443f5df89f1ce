# Three pure house rules, and two that take `game`.
extends: pure.yaml
deck: {jokers: 2}
house_rules:
  steal: on
  three-wars: on
