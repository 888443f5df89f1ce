# War upside down: the low card takes the trick.
name: Peace
description: The low card wins.
sentence: The lowest card wins.
script: ../scripts/peace.rhai

tests:
  - name: the lowest card wins
    deal: A / 2 / 9
    expect: {winners: [2]}
