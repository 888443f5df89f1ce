# For comparing fractions. Flip two cards each and put the smaller over the larger.
# The bigger fraction wins, and equal ones, such as 1/2 and 3/6, are a war.
# The cards have the same values as in addition-war.
name: Fraction War
description: Flip two; the larger fraction wins.
extends: addition-war
script: ../scripts/fraction-war.rhai
