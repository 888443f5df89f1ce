//! A variant's own tests, run from Rust.

use serde::Serialize;

use super::{TestGame, unmet};
use crate::base::Result;
use crate::rules::{Draft, VariantTest};
use crate::variant::Variant;

/// How one of a rule file's `tests` came out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct TestResult {
    /// As given, or else made from its other fields.
    pub name: String,
    /// Whether it is a snapshot. Only `war-sandbox test` has the file to compare one with, so here it is only played.
    pub is_snapshot: bool,
    /// What is not as expected, a line each. It has passed if there is nothing.
    pub failures: Vec<String>,
}

/// Runs the `tests` of a variant's rule file.
///
/// ```
/// use war_sandbox::{Variant, run_tests};
///
/// let rules = Variant::from_yaml("tests: [{deal: A / 2, expect: {winners: [2]}}]")?;
/// assert_eq!(run_tests(&rules)?[0].failures, ["`winners` is [1], and should be [2]"]);
/// # Ok::<(), war_sandbox::Error>(())
/// ```
pub fn run_tests(variant: &Variant) -> Result<Vec<TestResult>> {
    let mut draft = variant.draft().clone();
    let tests = draft.take_tests()?;
    let result = |test: &VariantTest| TestResult {
        name: test.name.clone(),
        is_snapshot: test.expect.is_none(),
        failures: failures(&draft, test).unwrap_or_else(|error| vec![error.message().to_owned()]),
    };
    Ok(tests.iter().map(result).collect())
}

fn failures(draft: &Draft, test: &VariantTest) -> Result<Vec<String>> {
    let game = TestGame::new(draft, test)?;
    unmet(test.expect.as_deref().unwrap_or_default(), &game.result()?, game.variant.rules())
}
