# Classic War for five minutes of table time, which is about as long as a small child stays.
# Then whoever has the most cards wins.
name: Five-Minute War
description: Classic War, and count the cards after five minutes.
end:
  after_minutes: 5

tests:
  - name: at two and a half minutes a trick, two are played
    deal: A A 2 / 2 2 A
    set: [pace.flip=150]
    expect: {winners: [1], tricks: 2}
