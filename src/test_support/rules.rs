//! Rules for properties to try.

use proptest::prelude::*;
use proptest::sample::select;

use crate::Variant;
use crate::test_support::*;

fn one_of(key: &'static str, values: &'static [&'static str]) -> BoxedStrategy<String> {
    select(values).prop_map(move |value| format!("{key}={value}")).boxed()
}

/// The rules that the kernel has to follow.
pub fn two_player_rules() -> Vec<BoxedStrategy<String>> {
    vec![
        one_of("deck.ranks", &["2", "3", "5", "8", "13", "[K, A, 2, 3]"]),
        one_of("deck.suits", &["2", "3", "4"]),
        one_of("deck.jokers", &["0", "1", "3"]),
        one_of("war.stake", &["0", "1", "3", "6"]),
        one_of("war.fought_by", &["tied", "everyone"]),
        one_of("war.when_short", &["out", "stake_less", "last_card", "draw"]),
        one_of("pickup.to", &["bottom", "won_pile"]),
        one_of("pickup.shuffle_won_pile", &["true", "false"]),
        one_of(
            "pickup.order",
            &[
                "random",
                "random",
                "random",
                "seat",
                "winner_first",
                "winner_last",
                "played",
                "newest_first",
                "high_first",
            ],
        ),
        one_of("deal_each", &["null", "null", "null", "null", "3"]),
        one_of("end.give_up_after", &["7", "1500", "1500"]),
        one_of("deal", &["null", "null", "null", "joker 2 / *", "2 * / joker joker *"]),
        one_of(
            "script_text",
            &[
                "null",
                "null",
                "'fn rank_card(card) { -card.rank / 2 }'",
                "'fn beats(a, b) { a.is_red && (a.rank + b.rank) % 3 == 0 }'",
                "'fn stake_size(card, depth) { (card.rank + depth) % 5 }'",
            ],
        ),
    ]
}

pub fn any_rules() -> impl Strategy<Value = Variant> {
    let more = vec![
        one_of("deal", &["null"]),
        one_of("players", &["2", "3", "4", "5", "16"]),
        one_of("teams", &["null", "null", "[[1, 3]]", "[[1, 3], [2, 4]]"]),
        one_of("flip", &["1", "1", "1", "2", "3"]),
        one_of("tie", &["war", "war", "war", "discard", "carry", "back"]),
        one_of("points.trick", &["0", "1", "-2"]),
        select(
            &[
                "",
                "",
                "",
                "pickup.to=score_pile",
                "end.first_out=true",
                "end.tricks_won=9",
                "end.points=6",
                "end.after_minutes=2",
                "match.best_of=3",
            ][..],
        )
        .prop_map(String::from)
        .boxed(),
    ];
    (two_player_rules(), more)
        .prop_filter_map("rules that cannot work", |(a, b)| try_variant("classic", &[a, b].concat().join("; ")).ok())
}

/// Settings that bring choices, and a strategy of every kind to make them.
pub fn choices() -> impl Strategy<Value = [String; 3]> {
    const SCRIPTED: &str =
        "[{script_text: 'fn choose(choice, view) { choice.options[view.random(choice.options.len())] }'}, first]";
    [
        one_of("hand.size", &["0", "3", "4"]),
        one_of("pickup.order", &["chosen", "played", "random"]),
        one_of("strategies", &["random", "highest,lowest", "first,search:3", SCRIPTED]),
    ]
}

pub const ZONES: &str = "zones={middle: {cards: joker joker}, jail: {each_player: true, face: down}}";

/// A script whose hooks move cards in every way that the API has. It needs [`ZONES`].
pub fn moving_script() -> impl Strategy<Value = String> {
    const MOVES: &[&str] = &[
        "game.give(any(game), inside(game), game.random(5));",
        "game.give(inside(game), inside(game), 99);",
        "if game.random(6) == 0 { game.discard(any(game), game.random(3)); }",
        "game.shuffle(any(game));",
        "game.move(game.random(4), place(game), place(game));",
        "let from = place(game); game.move_to_top(from.cards.filter(|card| card.rank % 2 == 0), from, place(game));",
        "game.move(game.random(3), game.zone(\"pile\", any(game)), game.zone(\"pot\"));",
        "game.move_to_top(1, game.zone(\"jail\", any(game)), game.zone(\"pot\"));",
        "game.move(game.random(3), game.zone(\"pot\"), place(game));",
        "game.shuffle(place(game));",
        "game.move(game.choose(any(game), \"how many\", [0, 1, 2]), place(game), place(game));",
    ];
    const OTHERS: &[&str] = &[
        "",
        "fn pick_up(cards, seat, game) { if game.random(5) == 0 { cards.pop(); } cards.reverse(); cards }",
        "fn pick_up(cards, seat, game) { game.move(game.random(3), game.zone(\"pot\"), place(game)); cards.extract(1) }",
        "fn choose_card(seat, game) { game.random(game.pile(seat).len()) }",
        "fn play_trick(game) { for n in 0..game.random(4) { game.flip_top(any(game)); } inside(game) * game.random(2) }",
    ];
    let moves = || prop::collection::vec(select(MOVES), 0..3).prop_map(|moves| moves.join(" "));
    (moves(), moves(), moves(), moves(), select(OTHERS)).prop_map(|(start, before, war, after, other)| {
        format!(
            "fn any(game) {{ game.random(game.seats.len()) + 1 }}
             fn inside(game) {{ game.seats_in[game.random(game.seats_in.len())] }}
             fn place(game) {{
                 let names = [\"discard\", \"aside\", \"middle\", \"pile\", \"hand\", \"jail\", \"won\"];
                 let nth = game.random(if rule(\"pickup.to\") == \"bottom\" {{ 6 }} else {{ 7 }});
                 if nth < 3 {{ game.zone(names[nth]) }} else {{ game.zone(names[nth], any(game)) }}
             }}
             fn on_start(game) {{ any(game); inside(game); place(game); {start} }}
             fn on_trick_start(game) {{ {before} if game.random(3) == 0 {{ game.flip_top(inside(game)); }} }}
             fn on_war(game) {{ {war} }}
             fn on_trick(trick, game) {{ if game.seats_in.len() > 0 {{ {after} }} }}
             {other}"
        )
    })
}
