# Any two on show starts a war among everyone who flipped, whatever the other
# cards are. A two that is turned up to decide a war starts another.
name: Automatic War
description: Any two on show starts a war.
script: ../scripts/automatic-war.rhai
