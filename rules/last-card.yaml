# Too few cards for a war does not put you out. Stake what you can and flip your
# last card; with none left, fight on with the card that you last showed.
name: Last Card
description: A short player fights on with their last card.
war:
  when_short: last_card
