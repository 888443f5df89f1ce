//! A stored number becomes text in the form that its cell shows, but never rounded.

use super::numerals::CURRENCY_SIGNS;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Format {
    kind: Kind,
    /// The fewest decimals to write.
    decimals: usize,
    /// A currency sign.
    prefix: String,
    /// A unit.
    suffix: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Kind {
    #[default]
    Plain,
    Percent,
    /// `denominator` is fixed by some formats. A mixed fraction has its whole part apart.
    Fraction {
        denominator: Option<u32>,
        is_mixed: bool,
    },
    Date,
    Time,
}

impl Format {
    /// One of Excel's own, which files give only by number.
    pub fn built_in(id: usize) -> Self {
        Self::of_code(match id {
            2 | 4 | 39 | 40 | 43 => "0.00",
            5 | 6 | 42 => "$0",
            7 | 8 | 44 => "$0.00",
            9 => "0%",
            10 => "0.00%",
            12 | 13 => "# ?/?",
            14..=17 | 22 | 27..=36 | 50..=58 => "yyyy",
            18..=21 | 45..=47 => "h:mm",
            _ => "",
        })
    }

    /// From a code such as `0.0%`, `# ?/8` or `[$£-809]#,##0.00`.
    pub fn of_code(code: &str) -> Self {
        let code = code.split(';').next().unwrap_or("");
        let mut pattern = String::new();
        let mut words = String::new();
        let mut letters = code.chars();
        while let Some(letter) = letters.next() {
            match letter {
                '"' => words.extend(letters.by_ref().take_while(|&c| c != '"')),
                '\\' => words.extend(letters.next()),
                // Padding, by the width of the next character.
                '_' | '*' => {
                    letters.next();
                }
                '[' => {
                    let inside: String = letters.by_ref().take_while(|&c| c != ']').collect();
                    words += inside.strip_prefix('$').and_then(|rest| rest.split('-').next()).unwrap_or("");
                }
                _ if CURRENCY_SIGNS.contains(&letter) => words.push(letter),
                _ => pattern.push(letter.to_ascii_lowercase()),
            }
        }
        let pattern = pattern.replace("general", "");
        let kind = match pattern.split_once('/') {
            _ if pattern.contains(['d', 'y']) || pattern.contains("mmm") => Kind::Date,
            _ if pattern.contains(['h', 's']) => Kind::Time,
            Some((top, bottom)) => {
                // The space between a whole part and its fraction may be written as a word.
                let is_mixed = top.trim().contains(' ') || words.contains(' ');
                Kind::Fraction { denominator: bottom.trim().parse().ok().filter(|&bottom| bottom > 0), is_mixed }
            }
            None if pattern.contains('%') => Kind::Percent,
            None => Kind::Plain,
        };
        let decimals = pattern.split_once('.').map_or(0, |(_, after)| after.chars().take_while(|&c| c == '0').count());
        Self::with_words(kind, decimals, &words)
    }

    /// From the text that a cell shows for `number`.
    pub fn of_shown(shown: &str, number: f64) -> Self {
        let digits = shown.trim_matches(|c: char| !c.is_ascii_digit());
        let kind = match digits.split_once('/') {
            Some((top, bottom)) => Kind::Fraction {
                denominator: bottom.trim().parse().ok().filter(|&bottom| bottom > 0),
                is_mixed: top.contains(' '),
            },
            None if shown.contains('%') => Kind::Percent,
            None => Kind::Plain,
        };
        // What follows the last mark is decimals, unless all the digits together are the number itself.
        let all_digits: String = digits.chars().filter(char::is_ascii_digit).collect();
        let size = if kind == Kind::Percent { 100.0 * number } else { number }.abs();
        let is_whole = size >= 1.0 && all_digits.parse::<f64>().is_ok_and(|whole| (whole - size).abs() < 1.0);
        let decimals = digits
            .rsplit_once(['.', ','])
            .filter(|_| !is_whole && !digits.contains('E'))
            .map_or(0, |(_, after)| after.len());
        Self::with_words(kind, decimals, &shown.replacen(digits, "", 1).replace(['-', '−', '%', '(', ')'], ""))
    }

    fn with_words(kind: Kind, decimals: usize, words: &str) -> Self {
        let (prefix, suffix) = match words.chars().find(|c| CURRENCY_SIGNS.contains(c)) {
            Some(sign) => (sign.to_string(), String::new()),
            None => (
                String::new(),
                words.trim_matches(|c: char| c.is_whitespace() || "()-".contains(c)).chars().take(20).collect(),
            ),
        };
        Self { kind, decimals: decimals.min(15), prefix, suffix }
    }

    pub fn write(&self, number: f64) -> String {
        let sign = if number < 0.0 { "-" } else { "" };
        let size = number.abs();
        let digits = match self.kind {
            Kind::Date => return date(number),
            Kind::Time => return time(size),
            Kind::Percent => decimal(100.0 * size, self.decimals) + "%",
            Kind::Fraction { denominator, is_mixed } => {
                fraction(size, denominator, is_mixed).unwrap_or_else(|| decimal(size, 0))
            }
            Kind::Plain => decimal(size, self.decimals),
        };
        format!("{sign}{}{digits} {}", self.prefix, self.suffix).trim_end().to_owned()
    }
}

/// To the fifteen digits that a spreadsheet keeps, so that 0.07 × 100 is 7.
fn decimal(size: f64, fewest_decimals: usize) -> String {
    let rounded: f64 = format!("{size:.14e}").parse().unwrap_or(size);
    let plain = rounded.to_string();
    let decimals = plain.split_once('.').map_or(0, |(_, after)| after.len());
    if decimals < fewest_decimals { format!("{rounded:.fewest_decimals$}") } else { plain }
}

/// `None` if no small fraction is that number.
fn fraction(size: f64, denominator: Option<u32>, is_mixed: bool) -> Option<String> {
    let fits = |bottom: &u32| (size * f64::from(*bottom) - (size * f64::from(*bottom)).round()).abs() < 1e-9;
    let bottom = u64::from(denominator.into_iter().chain(1..1000).find(fits).filter(|_| size < 1e9)?);
    let top = (size * bottom as f64).round() as u64;
    Some(match (top / bottom, top % bottom) {
        (whole, 0) if is_mixed || bottom == 1 => whole.to_string(),
        (whole @ 1.., rest) if is_mixed => format!("{whole} {rest}/{bottom}"),
        _ => format!("{top}/{bottom}"),
    })
}

/// `2024-01-02`, from the days since the end of 1899. The method is Howard Hinnant's, with years that start in March.
fn date(serial: f64) -> String {
    let days = serial.clamp(0.0, 3e6) as i64 + 693_899;
    let era = days / 146_097;
    let day_of_era = days % 146_097;
    let year_of_era = (day_of_era - day_of_era / 1460 + day_of_era / 36_524 - day_of_era / 146_096) / 365;
    let day_of_year = day_of_era - (365 * year_of_era + year_of_era / 4 - year_of_era / 100);
    let month_from_march = (5 * day_of_year + 2) / 153;
    let day = day_of_year - (153 * month_from_march + 2) / 5 + 1;
    let month = (month_from_march + 2) % 12 + 1;
    format!("{}-{month:02}-{day:02}", era * 400 + year_of_era + i64::from(month <= 2))
}

fn time(days: f64) -> String {
    let seconds = (days * 86_400.0).round() as u64;
    format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}
