//! `--report`.

use crate::support::*;

/// Seat 1 takes three tricks, at three seconds each.
const SWEEP: &str = "--deal 'A A A / 2 2 2' --games 100 --seed 1";

fn report(arguments: &str) -> String {
    let folder = Folder::new();
    folder.ok(&format!("{arguments} --report r.html"));
    let page = folder.read("r.html");
    assert!(["src=", "href=", "NaN", "inf%"].iter().all(|word| !page.contains(word)), "{page}");
    page
}

/// The text that follows each `start`, up to the next tag or quote.
fn after<'a>(page: &'a str, start: &str) -> Vec<&'a str> {
    page.split(start).skip(1).map(|rest| rest.split(['<', '"']).next().unwrap()).collect()
}

fn bar_values(page: &str) -> Vec<&str> {
    after(page, "y=\"15\" text-anchor=\"end\">")
}

fn finding(page: &str) -> &str {
    after(page, "<p class=\"finding\">")[0]
}

#[test]
fn it_has_the_rules_and_its_command() {
    for command in ["simulate peace", "compare peace classic", "compare peace"] {
        let again = format!("war-sandbox {command} --games 100 --report r.html --seed ");
        assert_has(report(&format!("{command} --games 100")), &["The lowest card wins", &again]);
    }
}

#[test]
fn a_varied_key_is_the_x_axis_and_the_time_limit_is_a_line() {
    // The games take 1, 2 and 4 minutes, on an axis from 0 to 4.
    let page = report(&format!("compare {SWEEP} --vary pace.flip=80,20,40 --within 3"));
    assert_eq!(finding(&page), "2 of these 3 sets of rules end 95% of games within 3 minutes.");
    assert_has(&page, &["Raising seconds for a flip from 20 to 80 makes the average game 4 times as long."]);
    let minutes = page.split("<figure>").find(|figure| figure.contains("Minutes in the average game")).unwrap();
    assert_eq!(after(minutes, "<polyline points=\""), ["3.70,75.00 34.57,50.00 96.30,0.00"]);
    assert_has(minutes, &["class=\"guide\" x1=\"0\" x2=\"100%\" y1=\"25.00%\"", ">seconds for a flip</text>"]);
}

#[test]
fn every_row_is_plotted_and_the_rules_come_once() {
    let page = report(&format!("compare {SWEEP} --vary pace.flip=1..12 --vary points.trick=1..10"));
    let points = page.split("<figure>").filter(|figure| figure.contains("<figcaption>Points of Player 1"));
    assert_eq!(points.map(|figure| figure.matches("<circle").count()).collect::<Vec<_>>(), [60, 60]);
    assert_eq!(page.matches("Everyone turns up their top card.").count(), 1);
    assert_eq!(
        after(&page, "<span class=\"only\">"),
        (1..=10).map(|n| format!("points for a trick: {n}")).collect::<Vec<_>>()
    );
}

#[test]
fn plots_that_say_nothing_are_left_out() {
    let page = report(&format!("compare {SWEEP} --vary war.stake=1..3"));
    assert!(finding(&page).contains("no clear difference") && !page.contains("<figure"));
    assert_eq!(after(&report(&format!("simulate {SWEEP}")), "<figcaption>"), ["Who wins"]);
    let even = report("simulate --games 300 --seed 1");
    assert!(!even.contains("Who wins") && even.contains("Games that are over by each minute"));
}

#[test]
fn rules_by_name_are_bars() {
    let page = report(&format!("compare {SWEEP} classic peace"));
    assert_eq!(finding(&page), "Games that Player 1 wins: from 0% (Peace) to 100% (Classic War).");
    assert_eq!(bar_values(&page), ["100%", "0%"]);
}

#[test]
fn groups_lead_the_page() {
    let page =
        report("simulate --all-deals --set deck.ranks=2 --set deck.suits=1 --set pickup.order=seat --by-dealt 2");
    assert_eq!(finding(&page), "Player 1 wins 0% of games when dealt 0 of the 2s, and 100% when dealt 1.");
    assert_eq!(after(&page, "<polyline points=\""), ["3.70,100.00 96.30,0.00"]);
}

#[test]
fn a_tournament_is_ranked_and_drawn() {
    // Whoever flips the ace takes the one trick. The first card is the lowest, so those two always draw.
    let rules = "--deal '2 A / 2 A' --set hand.size=2 --set tie=discard --set end.after_tricks=1 --games 100";
    let page = report(&format!("tournament {rules} --strategies first,lowest,highest"));
    assert!(finding(&page).starts_with("Skill matters a great deal: highest takes 100%"));
    assert_eq!(bar_values(&page), ["100%", "25.0%", "25.0%", "50.0%", "100%", "100%"]);
    assert_has(&page, &["highest against lowest", "--report r.html --seed "]);
}

#[test]
fn users_text_stays_text_in_plots() {
    let folder = Folder::new();
    folder.write("s.rhai", "fn on_start(game) { game.tally(\"<u>\", params.n + game.random(2)); }");
    let rules =
        "--script s.rhai --set params.n=1 --players '<u>,B' --set 'name=<u>' --deal A/2 --games 99 --report r.html";
    for command in ["simulate --by-tally '<u>'", "compare --vary params.n=1,5 --vary 'description=<u>,x'"] {
        folder.ok(&format!("{command} {rules}"));
        let page = folder.read("r.html");
        assert!(page.contains("<figure") && page.contains("&lt;u&gt;") && !page.contains("<u>"), "{page}");
    }
}

#[test]
fn runs_with_nothing_to_measure_still_get_a_page() {
    for command in
        ["simulate --by-dealt A", "compare --vary end.give_up_after=1,2,9999", "compare --vary pace.flip=0,0.001"]
    {
        for more in ["--games 1", "--games 40 --set end.give_up_after=1 --within 1e9", "--games 40 --set pace.stake=0"]
        {
            assert_has(report(&format!("{command} {more} --seed 1")), &["The rules"]);
        }
    }
}

#[test]
fn a_comparison_finds_a_difference_just_when_its_table_stars_one() {
    let mut starred = 0;
    for seed in 0..12 {
        let page = report(&format!("compare --set deck.ranks=6 --vary handicap.2=0,1 --games 1500 --seed {seed}"));
        let has_star = page.contains("*</td>");
        assert_eq!(finding(&page).contains("no clear difference"), !has_star, "seed {seed}");
        starred += usize::from(has_star);
    }
    assert!((1..12).contains(&starred), "{starred} of 12");
    let slight = report(&format!("compare {SWEEP} --vary pace.flip=100,101"));
    assert_eq!(finding(&slight), "Minutes in the average game: the rules differ beyond chance, but only slightly.");
}

#[test]
fn a_comparison_says_nothing_of_the_length_of_a_few_games() {
    // Few games of War are over in 25 tricks.
    for limits in ["25,200,5000", "5000,200,25"] {
        let page = report(&format!("compare --vary end.give_up_after={limits} --games 1000 --seed 1"));
        assert_has(&page, &["Too few games ended to compare the averages of one set of rules"]);
        let of_length = page.split(['<', '>']).filter(|text| text.contains("average game") && text.ends_with('.'));
        assert!(of_length.clone().all(|sentence| !sentence.contains(" 25")), "{:?}", Vec::from_iter(of_length));
    }
}

#[test]
fn the_curve_of_finished_games_reaches_all_of_them_at_the_clock() {
    // The clock stops every game after 80 seconds.
    let rules = "--deal 'A A A A A / 2 2 2 2 2' --set pace.flip=40 --games 40";
    let page = report(&format!("compare {rules} --vary end.after_minutes=1,2"));
    let curves = page.split("<figure>").find(|figure| figure.contains("over by each minute")).unwrap();
    let first_at_top = after(curves, "<polyline points=\"")[0].split(' ').find(|point| point.ends_with(",0.00"));
    // The axis runs to 2 minutes.
    assert_eq!(first_at_top, Some("50.00,0.00"));
}
