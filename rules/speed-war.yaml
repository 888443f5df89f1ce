# The first player to take ten tricks wins, however many cards were in them.
name: Speed War
description: First to ten tricks.
end:
  tricks_won: 10
