# The 6, 7 and 8 times tables, for four children. Everyone turns up a card and says
# its answer, and the highest answer takes the trick.
#
# The first to take five tricks wins, and a tie stays on the table for the next
# trick. There are cards for 18 tricks, so nobody is out early. If they run out
# first, which is rare, whoever has won the most cards wins. At ten seconds an
# answer, a game takes eight minutes on average, and never more than twelve.
# To print six sets:
#
#   war-sandbox explain times-tables --cards --sets 6 > cards.html
name: Times Tables
description: Say the answer on your card. The highest answer takes the trick.
players: 4
deck:
  cards: [6 × 1, 6 × 2, 6 × 3, 6 × 4, 6 × 5, 6 × 6,
          6 × 7, 6 × 8, 6 × 9, 6 × 10, 6 × 11, 6 × 12,
          7 × 1, 7 × 2, 7 × 3, 7 × 4, 7 × 5, 7 × 6,
          7 × 7, 7 × 8, 7 × 9, 7 × 10, 7 × 11, 7 × 12,
          8 × 1, 8 × 2, 8 × 3, 8 × 4, 8 × 5, 8 × 6,
          8 × 7, 8 × 8, 8 × 9, 8 × 10, 8 × 11, 8 × 12]
  copies: 2
tie: carry
pickup:
  to: score_pile
end:
  tricks_won: 5
pace:
  flip: 40

tests:
  - name: 7 × 12 beats 8 × 10
    deal: '"8 × 1" / "7 × 12" / "8 × 10" / "6 × 12"'
    expect: {winners: [2]}
  - name: 6 × 8 ties with 8 × 6, and the next trick takes both
    deal: '"6 × 8" "6 × 1" / "8 × 6" "6 × 2" / "7 × 2" "7 × 9" / "6 × 3" "8 × 7"'
    expect: {winners: [3], players.2.cards: 8}
  - name: the fifth trick wins, with a card still to play
    deal: '"8 × 7" "8 × 8" "8 × 9" "8 × 10" "8 × 11" "6 × 1"
         / "7 × 1" "7 × 2" "7 × 3" "7 × 4" "7 × 5" "8 × 12"
         / "6 × 2" "6 × 3" "6 × 4" "6 × 5" "6 × 6" "6 × 7"
         / "8 × 1" "8 × 2" "8 × 3" "8 × 4" "8 × 5" "8 × 6"'
    expect: {winners: [1], tricks: 5}
