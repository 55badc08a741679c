//! Prints the validation tables of `docs/colony.md`, failures included.
//!
//! `validate [--quick] [NUMBER…]` runs the numbered experiments, or all sixteen.

use formicary_colony::validation::{Effort, PATTERNS, VIABILITY};
use std::process::ExitCode;

fn main() -> ExitCode {
    let (mut effort, mut chosen) = (Effort::Full, Vec::new());
    for argument in std::env::args().skip(1) {
        match argument.parse::<usize>() {
            Ok(number) if (1..=PATTERNS.len() + VIABILITY.len()).contains(&number) => {
                chosen.push(number)
            }
            _ if argument == "--quick" => effort = Effort::Quick,
            _ => {
                eprintln!(
                    "validate takes --quick and experiment numbers from 1 to 16, not \"{argument}\""
                );
                return ExitCode::from(2);
            }
        }
    }
    let tables = [("Pattern", 1, &PATTERNS[..]), ("Check", PATTERNS.len() + 1, &VIABILITY[..])];
    for (heading, first_number, experiments) in tables {
        println!("| No. | {heading} | Criterion | Measured | Result |\n|---|---|---|---|---|");
        for (number, experiment) in (first_number..).zip(experiments) {
            if chosen.is_empty() || chosen.contains(&number) {
                let outcome = (experiment.run)(effort);
                let result = if outcome.passed { "Pass" } else { "**Fail**" };
                let (name, criterion) = (experiment.name, experiment.criterion);
                println!("| {number} | {name} | {criterion} | {} | {result} |", outcome.measured);
            }
        }
        println!();
    }
    ExitCode::SUCCESS
}
