//! What a person is shown: `Game::view`, and the screen.

use war_sandbox::{Game, GameEvent, Variant, View};

use crate::support::*;

/// Each seat in turn puts a card into a zone of its own.
fn laying(face: &str) -> String {
    format!(
        r#"deal: 2S 9S / 4H KH
hand.size: 2
strategies: human
zones: {{mat: {{each_player: true, face: {face}}}}}
script_text: |
  fn on_trick_start(game) {{
      for seat in game.seats {{
          let hand = game.zone("hand", seat);
          game.move(game.choose(seat, "Lay which?", hand.cards), hand, game.zone("mat", seat));
      }}
      game.choose(1, "Ready?", ["yes", "no"]);
  }}"#
    )
}

fn after_answers(yaml: &str, answers: &[usize]) -> Game {
    let mut game = Game::new(&Variant::from_yaml(yaml).unwrap(), 1).unwrap();
    for &answer in answers {
        game.view(None).unwrap();
        game.choose(answer).unwrap();
    }
    game
}

fn mats(view: &View) -> Vec<(usize, String)> {
    view.zones.iter().map(|zone| (zone.count, zone.cards.join(" "))).collect()
}

#[test]
fn a_seat_sees_what_it_has_laid_and_only_counts_the_others() {
    for face in ["owner", "down"] {
        let mut game = after_answers(&laying(face), &[1, 1]);
        assert_eq!(mats(&game.view(Some(1)).unwrap()), [(1, "9S".into()), (1, String::new())], "{face}");
        assert_eq!(mats(&game.view(Some(2)).unwrap()), [(1, String::new()), (1, "KH".into())], "{face}");
        assert_eq!(mats(&game.view(None).unwrap()), [(1, String::new()), (1, String::new())], "{face}");
    }
    let in_the_open = after_answers(&laying("up"), &[1, 1]).view(None).unwrap();
    assert_eq!(mats(&in_the_open), [(1, "9S".into()), (1, "KH".into())]);
}

#[test]
fn only_the_seat_that_is_asked_gets_the_question() {
    let mut game = after_answers(&laying("owner"), &[0]);
    let (waiting, asked) = (game.view(Some(1)).unwrap(), game.view(Some(2)).unwrap());
    assert_eq!((waiting.waiting_for, waiting.prompt), (Some(2), None));
    let labels: Vec<String> = asked.prompt.unwrap().options.into_iter().map(|option| option.label).collect();
    assert_eq!(labels, ["4H", "KH"]);
    assert_eq!(asked.seats[0].hand, [""]);
    assert_has(game.view(Some(3)).unwrap_err(), &["3"]);
}

#[test]
fn an_open_choice_is_told_at_once_and_a_secret_one_after_the_trick() {
    let answers_of_seat_1 = |events: Vec<war_sandbox::ShownEvent>| {
        let answer = |shown: war_sandbox::ShownEvent| match shown.event {
            GameEvent::Choose { seat: 1, answer, .. } => Some(answer),
            _ => None,
        };
        events.into_iter().filter_map(answer).collect::<Vec<_>>()
    };
    let yaml = r#"deal: 2 / 3
strategies: human
script_text: |
  fn on_trick_start(game) {
      game.choose(1, "In secret", ["rock", "paper"]);
      game.choose_openly(1, "Aloud", ["raise", "pass"]);
      game.choose(2, "Ready?", ["yes", "no"]);
  }"#;
    let mut game = after_answers(yaml, &[1, 0]);
    assert_eq!(answers_of_seat_1(game.view(Some(2)).unwrap().this_trick), ["raise"]);
    game.choose(0).unwrap();
    game.finish().unwrap();
    assert_eq!(answers_of_seat_1(game.view(Some(2)).unwrap().last_trick), ["paper", "raise"]);
}

#[test]
fn the_closing_lines_give_a_scripts_reason() {
    for (verdict, said) in [("win(2, \"the moon is full\")", "Player 2 wins"), ("draw(\"the moon is full\")", "raw")] {
        let script = format!("fn end_condition(game) {{ if game.trick == 1 {{ {verdict} }} }}");
        let mut game = Game::new(&with_script(&script, "A K / 2 3", "").unwrap(), 1).unwrap();
        game.finish().unwrap();
        assert_eq!(game.view(None).unwrap().ending.unwrap().reason, "the moon is full");
        let printed = Folder::new().write("s.rhai", script).ok("play --deal 'A K / 2 3' --script s.rhai");
        assert_has(printed, &[said, "the moon is full"]);
    }
}

#[test]
fn the_screen_shows_a_person_their_own_face_down_card_and_no_other() {
    let folder = Folder::new();
    folder.write("v.yaml", laying("down").replace("strategies: human", "strategies: [human, highest]"));
    let screen = folder.run_with_input("--rules v.yaml", "9S\n").out;
    let after_answer = &screen[screen.rfind("Lay which?").unwrap()..];
    assert_has(after_answer, &["9♠", "Ready?"]);
    assert!(!screen.contains('♥'), "{screen}");
}

#[test]
fn a_person_with_nothing_to_choose_gets_no_warning() {
    let output = Folder::new().run_with_input("--human 1 --deal 'A K / 2 3'", "step\n");
    assert!(!output.err.contains("warning"), "{}", output.err);
    assert_has(output.out, &["Player 1 takes 2"]);
}

#[test]
fn a_cards_name_is_not_taken_for_a_slip() {
    let said = Folder::new().run_with_input("--human 1", "jack\n").err;
    assert_has(&said, &["`jack` is a card"]);
    assert!(!said.contains("`back`"), "{said}");
}

#[test]
fn show_has_the_table_as_it_stands_at_the_question() {
    let folder = Folder::new();
    folder.write("v.yaml", laying("owner").replace("strategies: human", "strategies: [human, highest]"));
    let screen = folder.run_with_input("--rules v.yaml", "9S\nshow\n").out;
    let shown = &screen[screen.rfind("Ready?").unwrap()..];
    assert_has(shown, &["In trick 1", "Player 1's mat: 9♠", "Player 2's mat: 1 card face down"]);
}
