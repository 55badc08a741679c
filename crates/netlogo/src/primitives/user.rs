//! Printing, and what a model can learn of its surroundings.

use super::{Primitive, file_io};
use crate::fault::Outcome;
use crate::machine::{Machine, Style};
use crate::output::append;
use crate::values::{Kinds, Value};

/// Where text goes.
const CONSOLE: u8 = 0;
const AREA: u8 = 1;
const FILE: u8 = 2;

pub fn table() -> Vec<Primitive> {
    [printing(), surroundings()].into_iter().flatten().collect()
}

fn printing() -> Vec<Primitive> {
    vec![
        Primitive::new("print __stdout __stderr", print::<CONSOLE>),
        Primitive::new("type", type_out::<CONSOLE>),
        Primitive::new("write", write::<CONSOLE>),
        Primitive::new("show", show::<CONSOLE>),
        Primitive::new("output-print", print::<AREA>),
        Primitive::new("output-type", type_out::<AREA>),
        Primitive::new("output-write", write::<AREA>),
        Primitive::new("output-show", show::<AREA>),
        Primitive::new("file-print", print::<FILE>),
        Primitive::new("file-type", type_out::<FILE>),
        Primitive::new("file-write", write::<FILE>),
        Primitive::new("file-show", show::<FILE>),
        Primitive::new("clear-output", |machine: &mut Machine| machine.output.area.clear()),
        Primitive::new("beep", |_: &mut Machine| ()),
    ]
}

fn send<const TO: u8>(
    machine: &mut Machine,
    before: &str,
    value: Value,
    style: Style,
    after: &str,
) -> Outcome {
    let mut text = before.to_owned();
    machine.write_value(&mut text, value, style)?;
    text.push_str(after);
    match TO {
        FILE => return file_io::write(machine, &text),
        AREA if machine.program.interface.has_output => append(&mut machine.output.area, &text),
        _ => machine.output.print(&text),
    }
    Ok(())
}

fn print<const TO: u8>(machine: &mut Machine, value: Value) -> Outcome {
    send::<TO>(machine, "", value, Style::Plain, "\n")
}

fn type_out<const TO: u8>(machine: &mut Machine, value: Value) -> Outcome {
    send::<TO>(machine, "", value, Style::Plain, "")
}

fn write<const TO: u8>(machine: &mut Machine, value: Value) -> Outcome {
    send::<TO>(machine, " ", value, Style::Readable, "")
}

fn show<const TO: u8>(machine: &mut Machine, value: Value) -> Outcome {
    let speaker = machine.text_of(machine.me, Style::Plain)? + ": ";
    send::<TO>(machine, &speaker, value, Style::Readable, "\n")
}

fn surroundings() -> Vec<Primitive> {
    vec![
        Primitive::new("netlogo-version", |machine: &mut Machine| {
            machine.program.interface.release.clone()
        }),
        Primitive::new("netlogo-web?", |_: &mut Machine| false).since(5, 2),
        Primitive::new("netlogo-applet?", |_: &mut Machine| false).until(7),
        Primitive::new("behaviorspace-run-number", |machine: &mut Machine| {
            machine.user.experiment.as_ref().map_or(0.0, |run| run.number)
        }),
        Primitive::new("behaviorspace-experiment-name", |machine: &mut Machine| {
            machine.user.experiment.as_ref().map(|run| run.name.clone()).unwrap_or_default()
        })
        .since(5, 2),
        Primitive::new("movie-start", |machine: &mut Machine, _: Value| no_movie(machine))
            .by(Kinds::OBSERVER)
            .until(6),
        Primitive::new("movie-set-frame-rate", |_: &mut Machine, _: f64| ()).until(6),
        Primitive::new(
            "movie-grab-view movie-grab-interface movie-close movie-cancel",
            |_: &mut Machine| (),
        )
        .until(6),
        Primitive::new("movie-status", |_: &mut Machine| "No movie.".to_owned()).until(6),
    ]
}

fn no_movie(machine: &mut Machine) {
    machine.output.warn("the model starts a movie, which is not recorded".to_owned());
}
