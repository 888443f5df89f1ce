# In a war, each player lays five cards face down before the deciding card.
name: Five-Card War
description: A war stakes five cards face down.
war:
  stake: 5
