# Play for ten minutes of table time. Then whoever has the most cards wins.
name: Timed War
description: Count the cards after ten minutes.
end:
  after_minutes: 10
