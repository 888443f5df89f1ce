//! Raised and lowered text, as the characters that look like it.

const ON_THE_LINE: &str = "0123456789+-−";
const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻";
const LOWERED: &str = "₀₁₂₃₄₅₆₇₈₉₊₋₋";

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Height {
    #[default]
    OnTheLine,
    Raised,
    Lowered,
}

impl Height {
    /// A number with no raised form goes after a `^`, so that it never joins the digits before it. Letters stay as they are.
    pub fn write(self, run: &str) -> String {
        let (forms, sign) = match self {
            Self::OnTheLine => return run.to_owned(),
            Self::Raised => (RAISED, '^'),
            Self::Lowered => (LOWERED, '_'),
        };
        let form = |c: char| match ON_THE_LINE.chars().position(|plain| plain == c) {
            Some(place) => forms.chars().nth(place),
            None if c.is_whitespace() => Some(c),
            None => None,
        };
        match run.chars().map(form).collect() {
            Some(written) => written,
            None if run.contains(|c: char| c.is_ascii_digit()) => format!("{sign}({run})"),
            None => run.to_owned(),
        }
    }
}
