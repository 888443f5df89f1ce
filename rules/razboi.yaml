# Romanian War. The tied rank says how many cards each player lays, the last one
# face up: a tie of sevens is six cards down and a seventh up. A jack is 11, a
# queen 12, a king 13 and an ace 14. Few piles can pay that, so a short player
# lays what they have.
name: Razboi
description: The tied rank says how many cards a war takes.
war:
  when_short: stake_less
script: ../scripts/razboi.rhai
