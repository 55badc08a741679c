//! A model's ODD description, from its Info tab, its declarations and its buttons.

use super::Parts;
use super::commands::Commands;
use crate::random::Stream;
use crate::values::Kind;
use crate::world::World;
use formicary::{Acts, OddSection, Values};

/// The paragraphs of the Info tab's first section, which by custom says what the model is.
pub fn purpose(info: &str) -> impl Iterator<Item = String> {
    // Before NetLogo 5, a heading was underlined.
    let is_heading = |block: &&str| block.starts_with('#') || block.contains("\n---");
    let blocks = info.split("\n\n").map(str::trim).filter(|block| !block.is_empty());
    let section = blocks.skip_while(is_heading).take_while(move |block| !is_heading(block));
    section.map(|block| block.replace('\n', " "))
}

pub fn describe(model: &Parts, world: &World, params: &Values) -> Vec<OddSection> {
    let section = |title: &str, paragraphs: Vec<String>, table: Vec<Vec<String>>| OddSection {
        title: title.to_owned(),
        paragraphs,
        table: if table.len() > 1 { table } else { Vec::new() },
    };
    let stream = if model.stream == Stream::Six { 6 } else { 7 };
    let drawing = format!("All random numbers are drawn as NetLogo {stream} draws them.");
    let schedule = vec![
        who_runs("A run begins when", model.setup.as_ref(), "There is no set-up code."),
        who_runs("In each tick,", model.go.as_ref(), "There is no go code."),
        drawing,
    ];
    let measures = model.declaration.measures.iter();
    let measures = measures.map(|own| row([&own.name, own.label.as_deref().unwrap_or("")]));
    let measures = [row(["Reporter", "Caption"])].into_iter().chain(measures).collect();
    let mut sections = vec![
        section("Purpose", purpose(&model.file.info).collect(), Vec::new()),
        section("Entities, state variables and scales", vec![extent(world)], entities(world)),
        section("Process overview and scheduling", schedule, Vec::new()),
        section("Parameters", Vec::new(), parameters(model, params)),
        section("Observation", Vec::new(), measures),
    ];
    sections.retain(|own| !own.paragraphs.is_empty() || !own.table.is_empty());
    sections
}

fn row<const CELLS: usize>(cells: [&str; CELLS]) -> Vec<String> {
    cells.map(str::to_owned).into()
}

fn who_runs(opening: &str, commands: Option<&Commands>, otherwise: &str) -> String {
    let Some(Commands { snippet, .. }) = commands else { return otherwise.to_owned() };
    let runner = match snippet.kind {
        Kind::Observer => "the observer runs".to_owned(),
        kind => format!("the {} take turns to run", kind.plural()),
    };
    format!("{opening} {runner}: {}", snippet.text.replace('\n', " "))
}

fn extent(world: &World) -> String {
    let (x, y) = (world.space.x, world.space.y);
    let wrapping = match (x.wraps, y.wraps) {
        (true, true) => "wraps both ways",
        (true, false) => "wraps from side to side",
        (false, true) => "wraps from top to bottom",
        (false, false) => "does not wrap",
    };
    format!("The world has {} × {} patches, and {wrapping}.", x.count(), y.count())
}

fn entities(world: &World) -> Vec<Vec<String>> {
    let schema = &world.schema;
    let globals = schema.globals[schema.interface_globals..].join(", ");
    let mut table = vec![row(["Entity", "Variables"]), row(["the observer", &globals])];
    for kind in [Kind::Patch, Kind::Turtle, Kind::Link] {
        let family = schema.family(kind);
        for (place, breed) in family.breeds.iter().enumerate() {
            let own = family.variables_of(place).filter(|variable| !variable.is_built_in);
            let names: Vec<&str> = own.map(|variable| variable.name.as_str()).collect();
            table.push(row([&breed.plural, &names.join(", ")]));
        }
    }
    table
}

fn parameters(model: &Parts, params: &Values) -> Vec<Vec<String>> {
    let mut table = vec![row(["Parameter", "Value", "Slider", "Acts"])];
    for (input, parameter) in model.declaration.inputs.iter().zip(&model.parameters) {
        let range = parameter.range.map(|(min, max)| format!("{min} to {max}"));
        let acts = match parameter.reader.acts() {
            Some(Acts::Live) => "during the run",
            Some(_) => "at the start",
            None => "",
        };
        let value = params[&input.name].to_string();
        table.push(row([&input.name, &value, &range.unwrap_or_default(), acts]));
    }
    table
}
