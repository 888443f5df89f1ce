# Classic War. Everyone turns up a card, and the highest takes them all. On a
# tie, each tied player lays three cards face down and turns up a fourth.
# Whoever ends up with every card wins.
#
# This is the file to copy. It shows every key at its default, so you can delete
# the lines that you do not change.
name: Classic War
description: The high card takes the trick, and a tie is a war.
extends: null             # a preset or a rule file to start from

players: 2                # 2 to 16, or names: [Ana, Ben]
teams: null               # seats by team: [[1, 3], [2, 4]]

deck:
  ranks: [2, 3, 4, 5, 6, 7, 8, 9, 10, J, Q, K, A]   # weakest first; a number N means 1 to N
  suits: 4                # 1 to 4
  copies: 1               # decks shuffled together
  jokers: 0               # above every rank
  cards: null             # or cards of your own, in place of ranks, suits and jokers: [1/2, 3/4] or a spreadsheet
  cards_text: null        # or the text of a CSV file
  make: null              # or patterns to fill: {patterns: ["{1..9} + {1..9}"], most: 10}
  show: null              # draws numbers: dots | ten_frame | blocks | pie | bar | number_line | clock | coins
  sheet: null             # the name of the workbook's sheet that has those cards
  name_from: null         # the heading of the column that names those cards
  value_from: null        # the heading of the column that decides tricks
  count_from: null        # the heading of the column that says how many copies there are
  ignore: null            # the headings of columns to leave out
  in_order: false         # or true, if they are listed from weakest to strongest
  edits: {}               # changes to single cards: {Otter: {speed: 14}}
deal: null                # fixed piles, top card first: "AS KD / KH *"
deal_each: null           # cards for each player, with the rest set aside; null is an equal share of all
handicap: {}              # {Mia: 4} gives four cards more, and {Mia: [A, A]} two aces
zones: {}                 # more places for a script to move cards to: {prison: {each_player: true}}

hand:
  size: 0                 # cards held, to choose each flip from; 0 is no hand
  open: false             # whether everyone sees the hands
strategies: [random]      # who chooses, by seat: first, random, highest, lowest, search, human or a Rhai file

flip: 1                   # cards turned up at a time; their sum counts
tie: war                  # or the cards leave the game (discard), stay (carry) or go back (back)

war:
  stake: 3                # cards laid face down before the deciding flip
  fought_by: tied         # or everyone
  when_short: out         # with too few cards: out, stake_less, last_card or draw

pickup:
  to: bottom              # or won_pile, played when the pile runs out; or score_pile, never played
  order: random           # or seat, winner_first, winner_last, played, newest_first, high_first,
                          # or chosen by the winner; a fixed order can loop for ever
  shuffle_won_pile: true  # when it is turned over

points:
  trick: 0                # for taking a trick
  war: 0                  # extra, for each war in that trick

end:
  first_out: false        # stop and count as soon as one player is out
  tricks_won: null        # the first side to take this many tricks wins
  points: null            # the first side to reach this score wins
  after_tricks: null      # stop and count after this many tricks
  after_minutes: null     # stop and count after this much table time
  winner_by: cards        # what is counted: cards, points or tricks
  play_for: win           # or points, for a betting game
  give_up_after: 1000000  # tricks; the game is then unfinished

match:                    # one or the other
  best_of: null           # up to this many games; most games wins
  rounds: null            # exactly this many games; most points wins

pace:                     # seconds at a real table, which add up to table time
  flip: 3                 # each comparison
  stake: 1                # each layer of a stake
  shuffle: 15             # each won pile shuffled

script: null              # a Rhai file, for what keys cannot say
script_text: null         # or the script itself
params: {}                # the script's settings
sentence: null            # the script's rule in one line, with a blank for each param: "Steal {count:1..9} cards."

house_rules: {}           # rules to add, by name: {beats: {cards: 2, over: A}, three-wars: on}

tests:                    # for `war-sandbox test`
  - name: a tie stakes three, and the fourth card decides
    deal: 7 2 2 2 A / 7 K K K 3
    expect: {winners: [1], tricks: 1, wars: 1}
