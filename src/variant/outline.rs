//! The rules in one line.

use super::Variant;
use crate::base::text::{self, counted};
use crate::engine::Hook;
use crate::rules::{Destination, FoughtBy, Order, Series, Tie, WhenShort, minutes};
use crate::words::{changes, decimal, setting, some_cards};

/// The basics, and whatever differs from classic War.
pub fn rules_line(variant: &Variant) -> String {
    let rules = variant.rules();
    let sizes: Vec<usize> = rules.deal.pile_sizes().collect();
    let is_even = sizes.iter().all(|&size| size == sizes[0]);
    let has_stake = !variant.script().own().hooks.has(Hook::StakeSize) && !variant.hooks().has(Hook::PlayTrick);
    let players = if rules.has_teams() {
        format!("{} in teams", counted(rules.players(), "player"))
    } else {
        counted(rules.players(), "player")
    };
    let mut parts = vec![players, counted(rules.deal.cards_dealt(), "card")];
    let mut add = |part: Option<String>| parts.extend(part);
    let end = &rules.end;
    let pickup = rules.pickup;
    let word = |path: &str| rules.written(path).replace('_', " ");
    add((rules.deal.set_aside() > 0).then(|| format!("{} set aside", text::thousands(rules.deal.set_aside()))));
    add(rules.written_deal().map(|_| {
        if is_even { "fixed deal".into() } else { format!("fixed deal of {}", text::join(&sizes, " against ")) }
    }));
    for (name, portion) in rules.names.iter().zip(rules.deal.portions()).filter(|(_, portion)| !portion.sure.is_empty())
    {
        add(Some(format!("{name} gets {}", some_cards(rules.ranks(), &portion.sure))));
    }
    add((rules.deal.handicap.is_some() && !is_even).then(|| format!("dealt {}", text::join(&sizes, " against "))));
    add((rules.hand.size > 1)
        .then(|| format!("{}hands of {}", if rules.hand.is_open { "open " } else { "" }, rules.hand.size)));
    add((rules.flip > 1).then(|| format!("flip {}", rules.flip)));
    add(match rules.tie {
        Tie::Discard => Some("ties discarded".into()),
        Tie::Carry => Some("ties carried over".into()),
        Tie::Back => Some("ties taken back".into()),
        Tie::War => (has_stake && (rules.script.is_none() || rules.war.stake != 3))
            .then(|| format!("wars stake {}", rules.war.stake)),
    });
    add((rules.war.fought_by != FoughtBy::Tied).then(|| "everyone fights".into()));
    add((rules.war.when_short != WhenShort::Out).then(|| format!("when short: {}", word("war.when_short"))));
    add((pickup.to != Destination::Bottom).then(|| word("pickup.to")));
    add((pickup.order != Order::Random).then(|| format!("pickup: {}", word("pickup.order"))));
    add(end.first_out.then(|| "until one is out".into()));
    add(end.tricks_won.map(|tricks| format!("first to {}", counted(tricks, "trick"))));
    add(end.points.map(|points| format!("first to {}", counted(points, "point"))));
    add(end.after_tricks.map(|tricks| counted(tricks, "trick")));
    add(end.after_millis.map(|millis| counted(decimal(minutes(millis), 2), "minute")));
    add(rules.series.map(|series| match series {
        Series::BestOf(games) => format!("best of {games}"),
        Series::Rounds(games) => counted(games, "round"),
    }));
    add(rules.script.as_ref().map(|script| script.name.rsplit(['/', '\\']).next().unwrap_or("").to_owned()));
    let house_rules = text::list(rules.house_rules.iter().map(|rule| &rule.name), "and");
    add((!house_rules.is_empty()).then(|| format!("with {house_rules}")));
    add(variant.has_choices().then(|| text::join(&rules.strategies, " v ")));
    let is_said = |key: &str| match key {
        "war.stake" => has_stake,
        "hand.size" | "hand.open" => rules.hand.size > 1,
        "end.winner_by" | "end.play_for" | "end.give_up_after" | "pickup.shuffle_won_pile" => false,
        _ if key.starts_with("house_rules.") => key.matches('.').count() == 1,
        _ => !["deck", "zones", "points", "pace", "params"].iter().any(|section| key.starts_with(section)),
    };
    parts.extend(changes(rules).filter(|(key, _)| !is_said(key)).map(setting));
    parts.join(", ")
}
