//! Prints the tables of `docs/colony-validation.md`, misses included.
//!
//! `validate [--quick] [NUMBER|WORD…]` runs the experiments with those numbers or with those words
//! in their names, or all of them. It exits with 1 if a code check or a promise fails. A published
//! result that the model misses is a finding, which it reports as a miss.

use formicary_colony::validation::{Effort, Experiment, Kind, experiments};
use std::process::ExitCode;

const TABLES: [(Kind, &str); 4] = [
    (Kind::CodeCheck, "Code check"),
    (Kind::Promise, "Promise"),
    (Kind::Calibration, "Pattern"),
    (Kind::Prediction, "Prediction"),
];

fn is_named(filter: &str, number: usize, experiment: &Experiment) -> bool {
    match filter.parse::<usize>() {
        Ok(wanted) => wanted == number,
        Err(_) => experiment.name.to_lowercase().contains(&filter.to_lowercase()),
    }
}

fn main() -> ExitCode {
    let (quick, filters): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|argument| argument == "--quick");
    let effort = if quick.is_empty() { Effort::Full } else { Effort::Quick };
    let mut chosen: Vec<(usize, Experiment)> = (1..).zip(experiments()).collect();
    for filter in &filters {
        if !chosen.iter().any(|(number, experiment)| is_named(filter, *number, experiment)) {
            eprintln!(
                "validate takes --quick, numbers from 1 to {} and words from the experiments' \
                 names, not {filter:?}",
                chosen.len()
            );
            return ExitCode::from(2);
        }
    }
    if !filters.is_empty() {
        chosen.retain(|(number, own)| filters.iter().any(|filter| is_named(filter, *number, own)));
    }
    let (mut failed, mut missed) = (Vec::new(), Vec::new());
    for (kind, heading) in TABLES {
        let rows: Vec<_> = chosen.iter().filter(|(number, _)| Kind::of(*number) == kind).collect();
        match kind {
            Kind::CodeCheck | Kind::Promise => failed.extend(print(heading, &rows, effort, "Fail")),
            Kind::Calibration | Kind::Prediction => {
                missed.extend(print(heading, &rows, effort, "Miss"))
            }
        }
    }
    for (what, numbers) in [("Published results missed", &missed), ("Failed", &failed)] {
        if !numbers.is_empty() {
            println!("{what}: {}", numbers.join(", "));
        }
    }
    if failed.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Runs and prints one table. Returns the numbers of the experiments that did not pass.
fn print(heading: &str, rows: &[&(usize, Experiment)], effort: Effort, fault: &str) -> Vec<String> {
    let mut faults = Vec::new();
    if rows.is_empty() {
        return faults;
    }
    println!("| No. | {heading} | Criterion | Measured | Result |\n|---|---|---|---|---|");
    for (number, Experiment { name, criterion, run }) in rows {
        let outcome = run(effort);
        let result = if outcome.passed { "Pass".to_owned() } else { format!("**{fault}**") };
        println!("| {number} | {name} | {criterion} | {} | {result} |", outcome.measured);
        faults.extend((!outcome.passed).then(|| number.to_string()));
    }
    println!();
    faults
}
