# War upside down: the low card takes the trick.
name: Peace
description: The low card wins.
script: ../scripts/peace.rhai
