//! The pages under `docs/` say what the code does.

use crate::start;
use formicary::{Blueprint, OddSection};
use formicary_colony::Colony;
use formicary_colony::validation::experiments;
use std::fs;

const ODD_PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/colony-odd.md");
const DOCS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs");
const REWRITE: &str = "UPDATE_DOCS=1 cargo test -p formicary-colony odd_page";

fn markdown(sections: &[OddSection]) -> String {
    let mut blocks = vec![
        "# The ant colony: ODD description".to_owned(),
        format!(
            "This page follows the Overview, Design concepts and Details protocol. It is generated \
             from the definitions that run, by `{REWRITE}`. [The ant colony](colony.md) says how \
             to use the model, and [another page](colony-validation.md) how it was validated."
        ),
    ];
    for section in sections {
        blocks.push(format!("## {}", section.title));
        blocks.extend(section.paragraphs.iter().cloned());
        let mut rows: Vec<String> =
            section.table.iter().map(|cells| format!("| {} |", cells.join(" | "))).collect();
        if let Some(header) = section.table.first() {
            rows.insert(1, "|---".repeat(header.len()) + "|");
            blocks.push(rows.join("\n"));
        }
    }
    blocks.join("\n\n") + "\n"
}

#[test]
fn the_odd_page_is_what_the_model_says_of_itself() {
    let described = markdown(&start(1, &[]).describe());
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(ODD_PAGE, &described).unwrap();
    }
    assert!(fs::read_to_string(ODD_PAGE).unwrap() == described, "it is stale; run {REWRITE}");
    for admission in ["exploratory", "abstracts only"] {
        assert!(described.contains(admission), "{admission}");
    }
}

#[test]
fn the_odd_has_a_row_for_every_parameter_and_switch() {
    let sections = start(1, &[]).describe();
    let rows: Vec<&Vec<String>> = sections.iter().flat_map(|section| &section.table).collect();
    for input in Colony::new().declaration().inputs.iter().filter(|input| input.name != "preset") {
        let is_described = match input.name.strip_prefix("process.") {
            Some(name) => rows.iter().any(|row| row.iter().any(|cell| cell == name)),
            None => rows.iter().any(|row| {
                let basis = row.last().unwrap();
                let bases = ["Sourced [", "Fitted to [", "Tuned by hand. ", "Assumed"];
                row[0] == input.name && bases.iter().any(|known| basis.starts_with(known))
            }),
        };
        assert!(is_described, "{}", input.name);
    }
}

#[test]
fn the_manual_lists_every_experiment_tool_and_column() {
    let manual = ["colony", "colony-tables", "colony-validation"]
        .map(|page| fs::read_to_string(format!("{DOCS}/{page}.md")).unwrap())
        .concat();
    for (number, experiment) in (1..).zip(experiments()) {
        let row = format!("| {number} | {} | {} |", experiment.name, experiment.criterion);
        assert!(manual.contains(&row), "{row}");
    }
    let colony = Colony::new();
    let declaration = colony.declaration();
    for name in declaration.tools.iter().map(|tool| &tool.kind).chain(&declaration.table) {
        assert!(manual.contains(&format!("`{name}`")), "{name}");
    }
}
