//! Prints the validation tables of `docs/colony.md`, failures included.
//!
//! `validate [--quick] [NUMBER…]` runs the numbered experiments, or all of them. It exits with 1 if
//! a check, one of the first three patterns, or more than two patterns fail.

use formicary_colony::validation::{Effort, PATTERNS, VIABILITY};
use std::process::ExitCode;

const ESSENTIAL_PATTERNS: usize = 3;
const MOST_FAILURES: usize = 2;

fn main() -> ExitCode {
    let count = PATTERNS.len() + VIABILITY.len();
    let (mut effort, mut chosen) = (Effort::Full, Vec::new());
    for argument in std::env::args().skip(1) {
        match argument.parse::<usize>() {
            Ok(number) if (1..=count).contains(&number) => chosen.push(number),
            _ if argument == "--quick" => effort = Effort::Quick,
            _ => {
                eprintln!("validate takes --quick and numbers from 1 to {count}, not {argument:?}");
                return ExitCode::from(2);
            }
        }
    }
    let failures = print_tables(effort, &chosen);
    let is_essential = |&number: &usize| number <= ESSENTIAL_PATTERNS || number > PATTERNS.len();
    if failures.len() > MOST_FAILURES || failures.iter().any(is_essential) {
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

/// Returns the numbers of the experiments that failed.
fn print_tables(effort: Effort, chosen: &[usize]) -> Vec<usize> {
    let mut failures = Vec::new();
    let tables = [("Pattern", 1, &PATTERNS[..]), ("Check", PATTERNS.len() + 1, &VIABILITY[..])];
    for (heading, first_number, experiments) in tables {
        println!("| No. | {heading} | Criterion | Measured | Result |\n|---|---|---|---|---|");
        for (number, experiment) in (first_number..).zip(experiments) {
            if !chosen.is_empty() && !chosen.contains(&number) {
                continue;
            }
            let outcome = (experiment.run)(effort);
            let result = if outcome.passed { "Pass" } else { "**Fail**" };
            let (name, criterion) = (experiment.name, experiment.criterion);
            println!("| {number} | {name} | {criterion} | {} | {result} |", outcome.measured);
            failures.extend((!outcome.passed).then_some(number));
        }
        println!();
    }
    failures
}
