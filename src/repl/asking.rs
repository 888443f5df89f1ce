//! Questions for people, and their answers.

use super::answer::Prepared;
use super::timeline::tricks;
use super::{Screen, Session, answer, help};
use crate::base::{Error, Result, text};
use crate::engine::{AnswerLog, Question};
use crate::render::text::style::{DIM, paint};
use crate::render::text::{question, words};
use crate::strategy::Search;

impl Session {
    /// Whether a person may ever be asked.
    pub fn has_people(&self) -> bool {
        !self.variant.rules().people().is_empty() && self.variant.has_choices()
    }

    pub fn question(&self) -> Option<&Question> {
        self.question.as_deref()
    }

    /// Plays up to the first question that `choices` has no answer for, and asks it.
    pub fn begin(&mut self, choices: Option<&str>, screen: &mut dyn Screen) -> Result<()> {
        let mut prepared = Prepared::new(choices);
        if self.has_people() && !self.setup.is_saved() {
            self.lead_on(screen)?;
        }
        self.find_question()?;
        while let Some(answers) = self.question().and_then(|question| prepared.next(question, "`--choices`")) {
            self.take_answers(answers?);
            self.lead_on(screen)?;
        }
        if prepared.left() > 0 {
            let count = text::counted(prepared.left(), "answer");
            let help = if self.has_people() { "leave them out" } else { "they are for people: add `--human 1`" };
            return Err(Error::new(format!("`--choices` has {count} that nobody is asked for")).help(help));
        }
        Ok(())
    }

    /// Takes a line as an answer if it is one, or if it is no command either. Returns whether it did.
    pub(super) fn try_answer(&mut self, line: &str, screen: &mut dyn Screen) -> Result<bool> {
        let (Some(Question { choice, .. }), rules) = (self.question(), self.variant.rules()) else { return Ok(false) };
        let Some(word) = line.split_whitespace().next() else {
            self.looking = Some(choice.seat);
            return Ok(false);
        };
        let command: Option<&str> = help::find(word).ok().map(|entry| entry.name);
        // At a keyboard, one letter is more likely a slip than a wish to lose the game or to see its secrets.
        let is_risky: bool = screen.is_terminal()
            && line.chars().count() == 1
            && (matches!(command, Some("new" | "count" | "peek")) || rules.ranks().card(line).is_some());
        let is_unseen: bool = self.awaits_handover(screen);
        let is_command: bool =
            command.is_some_and(|name| !(is_risky || (is_unseen && ["hint", "odds"].contains(&name))));
        let read: Option<Result<Vec<String>>> = answer::read(line, choice, rules.ranks());
        match read.or_else(|| (!is_command).then(|| answer::guess(line, choice, rules.ranks()))) {
            None => return Ok(false),
            Some(Err(_)) if is_unseen => self.ask(screen)?,
            Some(Err(error)) => {
                screen.warn(&error);
                screen.print(&question::ask(rules, choice))?;
            }
            Some(Ok(answers)) => {
                self.take_answers(answers);
                self.hide_hand(screen);
                self.lead_on(screen)?;
                self.ask(screen)?;
            }
        }
        Ok(true)
    }

    /// Whether the person who is asked has yet to say that nobody else is looking.
    pub fn awaits_handover(&self, screen: &dyn Screen) -> bool {
        let rules = self.variant.rules();
        let has_secrets: bool = screen.is_terminal() && rules.people().len() > 1 && !rules.hand.is_open;
        has_secrets && self.question().is_some_and(|question| self.looking != Some(question.choice.seat))
    }

    pub(super) fn hide_hand(&self, screen: &mut dyn Screen) {
        if self.variant.rules().people().len() > 1 && screen.is_terminal() {
            screen.clear();
        }
    }

    /// Shows the question, if there is one.
    pub fn ask(&mut self, screen: &mut dyn Screen) -> Result<()> {
        let Some(question) = &self.question else { return Ok(()) };
        if self.awaits_handover(screen) {
            self.looking = None;
            return screen.print(&question::handover(self.variant.rules(), question.choice.seat));
        }
        let opening = if tricks(&self.game) == 0 { self.opening_events.as_slice() } else { &[] };
        let so_far: String = self.transcript.render_unfinished(&[opening, &question.events].concat());
        self.is_under_headings = false;
        screen.print(
            &[question::heading(question, self.variant.keeps_score()), so_far, question::body(question)].concat(),
        )
    }

    /// After a move to another position: asks if the next trick does, and otherwise says how to go on.
    pub(super) fn resume(&mut self, screen: &mut dyn Screen) -> Result<()> {
        self.find_question()?;
        if self.has_people() && self.question.is_none() && self.game.ending().is_none() {
            screen.print(&format!(
                "{}\n",
                paint(DIM, "Nobody is asked in the next trick. Enter plays it, and back goes further back.")
            ))?;
        }
        self.ask(screen)
    }

    pub(super) fn hint(&mut self, screen: &mut dyn Screen) -> Result<()> {
        let none = || Error::new("nobody is being asked").help("`--human 1` lets you play rules that have choices");
        let (Question { choice, table, before, .. }, rules) = (self.question().ok_or_else(none)?, self.variant.rules());
        let mut search = Search::new(rules, self.variant.script(), self.interrupt())?;
        let best: usize = search.choose(choice, table, before.table(), None)?;
        let place = question::is_numbered(choice, rules.ranks()).then(|| format!(" ({})", best + 1));
        screen.print(&format!(
            "Try {}{}.\n",
            words::option(rules.ranks(), &choice.options[best]),
            place.unwrap_or_default()
        ))
    }

    /// People's answers so far, in order.
    pub(super) fn answers_of_people(&self) -> AnswerLog {
        let used: usize = self.table().answers_logged();
        let answers = self.timeline.referee.answers().iter().take(used);
        answers.filter(|(seat, _)| self.variant.rules().people().contains(*seat)).cloned().collect()
    }

    /// Plays up to trick `target` with answers from another game, and says where they stop fitting.
    pub(super) fn replay_answers(&mut self, answers: AnswerLog, target: u64) -> Result<Option<String>> {
        let people = self.variant.rules().people();
        for (seat, spelling) in answers.into_iter().filter(|(seat, _)| people.contains(*seat)) {
            self.timeline.seek(&mut self.game, target)?;
            self.find_question()?;
            let Some(question) = self.question.take() else { return Ok(None) };
            let (choice, rules) = (&question.choice, self.variant.rules());
            let why: String = match choice.position(&spelling, rules.ranks()) {
                _ if choice.seat != seat => format!("it is now {} who is asked", self.name(&question)),
                None => format!("`{spelling}` is no longer an option for {}", self.name(&question)),
                Some(_) => {
                    self.timeline.referee.log_answers(&question.table, [spelling]);
                    continue;
                }
            };
            return Ok(Some(format!("The answers stop in trick {}: {why}.", tricks(&self.game) + 1)));
        }
        self.timeline.seek(&mut self.game, target).map(|()| None)
    }

    /// Looks whether the next trick has a question. A fault in that trick is left for when it is played.
    pub(super) fn find_question(&mut self) -> Result<()> {
        self.question = None;
        if self.has_people() {
            match self.game.clone().advance(&mut self.timeline.referee, Some(&mut Vec::new())) {
                Err(error) if error.is_interrupt() => return Err(error),
                found => self.question = found.ok().flatten(),
            }
        }
        Ok(())
    }

    fn take_answers(&mut self, answers: Vec<String>) {
        if let Some(question) = self.question.take() {
            self.timeline.referee.log_answers(&question.table, answers);
        }
    }

    fn name(&self, question: &Question) -> &str {
        self.variant.rules().name_of(question.choice.seat)
    }
}
