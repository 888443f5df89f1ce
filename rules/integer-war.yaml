# For adding negative numbers. Flip two cards each: black ones are positive and
# red ones negative. The higher total wins.
# The cards have the same values as in addition-war.
name: Integer War
description: Flip two and add them, with red cards negative.
extends: addition-war
script: ../scripts/integer-war.rhai
