//! How a variant was asked for: enough to load it again, and to say the command that would.

use crate::base::{Files, Result, Source, files, limits, text};
use crate::rules::{Change, Draft};
use crate::variant::Variant;

#[derive(Clone, Default)]
pub struct Recipe {
    /// A preset or a path; `None` for the defaults.
    pub rules: Option<String>,
    /// In batches. A later batch outranks an earlier one, as a rule file outranks what it extends.
    pub overrides: Vec<Vec<Override>>,
}

#[derive(Clone, Debug)]
pub enum Override {
    Script(String),
    /// A house rule to add.
    With(String),
    Players(String),
    Strategies(String),
    /// A seat, by number or by name.
    Human(String),
    Deal(String),
    DealFile(String),
    /// `KEY=VALUE`
    Set(String),
    /// The same, as one value of a `--vary`.
    Vary(String),
}

impl Override {
    /// `label` is what errors call it, if not by its flag.
    pub fn change(&self, label: Option<&str>) -> Result<Change> {
        let (flag, value) = self.flag_and_value();
        let label = label.unwrap_or(flag);
        Ok(match self {
            Self::Set(_) => Change::assignment(label, value)?,
            Self::Vary(_) => Change::assignment("--vary", value)?,
            Self::With(_) => Change::adding(label, value)?,
            Self::Players(_) if value.starts_with('[') => Change::assignment(label, &format!("players={value}"))?,
            Self::Strategies(_) if value.starts_with('[') => Change::assignment(label, &format!("strategies={value}"))?,
            Self::DealFile(path) => {
                Change::text("deal", Files::default().text(&files::typed_path(path), "deal file", limits::FILE_BYTES)?)
            }
            _ => Change::text(&flag[2..], Source::new(label, value)),
        })
    }

    pub fn is_deal(&self) -> bool {
        self.sets("deal")
    }

    /// Whether it sets `key`, or something under it.
    pub fn sets(&self, key: &str) -> bool {
        let path = match self {
            Self::DealFile(_) => "deal",
            Self::With(_) => "house_rules",
            Self::Set(setting) | Self::Vary(setting) => setting,
            _ => &self.flag_and_value().0[2..],
        };
        path.split(['=', '.']).next().is_some_and(|first| text::snake_case(first) == key)
    }

    fn flag_and_value(&self) -> (&'static str, &str) {
        match self {
            Self::Script(value) => ("--script", value),
            Self::With(value) => ("--with", value),
            Self::Players(value) => ("--players", value),
            Self::Strategies(value) => ("--strategies", value),
            Self::Human(value) => ("--human", value),
            Self::Deal(value) => ("--deal", value),
            Self::DealFile(value) => ("--deal-file", value),
            Self::Set(value) | Self::Vary(value) => ("--set", value),
        }
    }
}

impl Recipe {
    /// Reads every file afresh.
    pub fn load(&self) -> Result<Variant> {
        Variant::from_draft(self.draft()?)
    }

    /// With these settings, each `key=value`, in place of any that it has for the same keys.
    pub fn with_settings(&self, settings: &[String]) -> Self {
        let key = |setting: &str| setting.split('=').next().map(text::snake_case);
        let is_overruled = |old: &str| settings.iter().any(|new| key(new) == key(old));
        let mut recipe = self.clone();
        for batch in &mut recipe.overrides {
            batch.retain(|given| !matches!(given, Override::Set(old) if is_overruled(old)));
        }
        let as_override = |setting: &String| match setting.strip_prefix("strategies=") {
            Some(names) => Override::Strategies(names.to_owned()),
            None => Override::Set(setting.clone()),
        };
        recipe.overrides.push(settings.iter().map(as_override).collect());
        recipe
    }

    /// For one of several variants with the same overrides, which need not read all the `params` among those.
    pub fn load_one_of_many(&self) -> Result<Variant> {
        let mut draft = self.draft()?;
        draft.allows_spare_params = true;
        Variant::from_draft(draft)
    }

    pub fn draft(&self) -> Result<Draft> {
        let is_parent = |given: &&Override| given.sets("extends");
        let parent = self.overrides.iter().flatten().rfind(is_parent).map(|given| given.change(None)).transpose()?;
        let mut draft = Draft::open(self.rules.as_deref(), parent.as_ref(), Files::default())?;
        for batch in &self.overrides {
            let mut changes: Vec<Change> = Vec::new();
            for given in batch.iter().filter(|given| !is_parent(given)) {
                match given {
                    Override::Human(seat) => draft.people.push(seat.clone()),
                    _ => changes.push(given.change(None)?),
                }
            }
            draft.apply(&changes)?;
        }
        Ok(draft)
    }

    /// The command line that does `action` with `variant`, which this recipe loaded.
    pub fn command(&self, variant: &Variant, action: &str, more: &[&str]) -> String {
        let mut words: Vec<String> = vec!["war-sandbox".into(), action.into()];
        words.extend(self.rules.iter().flat_map(|rules| ["--rules".into(), as_argument(rules)]));
        let all: Vec<&Override> = self.overrides.iter().flatten().collect();
        // One command line is one batch, so what a later batch overruled has to go.
        let names = variant.rules().written_players();
        let mut has_players = false;
        for (index, &given) in all.iter().enumerate() {
            let is_followed_by = |key: &str| all[index + 1..].iter().any(|later| later.sets(key));
            match given {
                _ if given.sets("players") && std::mem::replace(&mut has_players, true) => {}
                _ if given.sets("players") => words.extend(["--players".into(), names.clone()]),
                // A command line adds its house rules before it sets any key, so a later one has to be a setting too.
                Override::With(_)
                    if all[..index]
                        .iter()
                        .any(|earlier| matches!(earlier, Override::Set(_)) && earlier.sets("house_rules")) =>
                {
                    words.extend(
                        given.change(None).into_iter().flat_map(|change| ["--set".into(), change.written().into()]),
                    )
                }
                _ if ["deal", "strategies"].iter().any(|key| given.sets(key) && is_followed_by(key)) => {}
                Override::Script(path) | Override::With(path) | Override::DealFile(path) => {
                    words.extend([given.flag_and_value().0.into(), as_argument(path)])
                }
                _ => words.extend(<[&str; 2]>::from(given.flag_and_value()).map(String::from)),
            }
        }
        command_line(words.iter().map(String::as_str).chain(more.iter().copied()))
    }
}

/// A path that cannot be taken for a flag.
pub fn as_argument(path: &str) -> String {
    if path.starts_with('-') { format!("./{path}") } else { path.to_owned() }
}

/// Words joined so that a shell splits them again, and safe to print.
pub fn command_line<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    text::join(words.into_iter().map(|word| quoted(word, cfg!(windows))), " ")
}

/// Nearly every word gets a form that POSIX shells, PowerShell and cmd.exe all read.
fn quoted(word: &str, is_for_windows: bool) -> String {
    let is_printable = text::clean(word) == word;
    if !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "_-./=,:+".contains(c)) {
        word.to_owned()
    } else if is_printable && !word.contains(['"', '$', '`', '\\', '!', '%', '“', '”', '„']) {
        format!("\"{word}\"")
    } else if is_for_windows {
        quoted_for_cmd(&text::clean(word))
    } else if is_printable {
        format!("'{}'", word.replace('\'', r"'\''"))
    } else {
        // `$'...'` would be shorter, but a plain `sh` does not have it.
        let escape = |byte: u8| match byte {
            b'\n' => "\\n".to_owned(),
            _ if byte.is_ascii_alphanumeric() || b" ,.*/=".contains(&byte) => char::from(byte).into(),
            _ => format!("\\{byte:03o}"),
        };
        format!("\"$(printf '{}')\"", word.bytes().map(escape).collect::<String>())
    }
}

/// A quote is doubled, and so are the backslashes before one. A `%` has to be escaped outside the quotes.
fn quoted_for_cmd(word: &str) -> String {
    let mut quoted = String::from('"');
    let double_backslashes = |quoted: &mut String| {
        let backslashes = quoted.len() - quoted.trim_end_matches('\\').len();
        quoted.push_str(&"\\".repeat(backslashes));
    };
    for letter in word.chars() {
        if letter == '"' || letter == '%' {
            double_backslashes(&mut quoted);
        }
        match letter {
            '"' => quoted.push_str("\"\""),
            '%' => quoted.push_str("\"^%\""),
            _ => quoted.push(letter),
        }
    }
    double_backslashes(&mut quoted);
    quoted + "\""
}

#[cfg(test)]
mod tests {
    use super::quoted;

    #[test]
    fn an_ordinary_word_is_quoted_alike_for_every_shell() {
        for is_for_windows in [false, true] {
            assert_eq!(quoted("AS KD / KH *", is_for_windows), r#""AS KD / KH *""#);
            assert_eq!(quoted("O'Hara & Co", is_for_windows), r#""O'Hara & Co""#);
        }
    }

    #[test]
    fn what_a_shell_would_expand_is_escaped_in_its_own_way() {
        assert_eq!(quoted(r#""1/2" $x"#, false), r#"'"1/2" $x'"#);
        assert_eq!(quoted(r#""1/2" 75%"#, true), r#""""1/2"" 75"^%"""#);
        assert_eq!(quoted(r"my rules\", true), r#""my rules\\""#);
    }
}
