//! Sliders, switches, choosers and input boxes as parameters.

use super::Parts;
use super::commands::Commands;
use super::widgets::Quantity;
use crate::interface::Control;
use crate::machine::{Machine, Style, write_number, write_quoted};
use crate::program::{Program, Snippet};
use crate::random::Stream;
use crate::syntax::tree::Role;
use crate::syntax::usage::Usage;
use crate::values::{Class, Kind, Literal, Value as Word};
use crate::workspace::Workspace;
use formicary::{Acts, Input, Result, Value};
use formicary_netlogo_file::{Code, ModelFile, Widget, WidgetKind};
use std::rc::Rc;

/// What each part of a model's code can read and change.
pub struct Usages {
    pub setup: Usage,
    /// All that runs during a tick.
    pub running: Usage,
    /// The monitors and the reports, and an experiment's conditions and post-run code.
    pub measuring: Usage,
    /// The buttons other than those of the set-up code and the go code.
    pub buttons: Usage,
}

impl Usages {
    /// All of them together with every procedure, since a command may call any.
    pub fn with_procedures(&self, program: &Program) -> Usage {
        let mut all = Usage::default();
        let parts = [&self.setup, &self.running, &self.measuring, &self.buttons];
        parts.into_iter().chain(&program.usages).for_each(|usage| all.add(usage));
        all
    }
}

/// That of the go code and the plots' code.
pub fn running_usage(file: &ModelFile, program: &Program, go: Option<&Commands>) -> Result<Usage> {
    let mut usage = go.map(|own| own.usage.clone()).unwrap_or_default();
    for widget in &file.widgets {
        let WidgetKind::Plot(plot) = &widget.kind else { continue };
        let of_pens = plot.pens.iter().flat_map(|pen| [&pen.setup, &pen.update]);
        for code in of_pens.chain([&plot.setup, &plot.update]).flatten() {
            let snippet = Snippet::new("a plot", &code.text, Role::Command, Kind::Observer);
            usage.add(&program.usage(&snippet)?);
        }
    }
    Ok(usage)
}

/// What reads a parameter's variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reader {
    Go,
    /// The go code does not name it, but runs code that cannot be seen beforehand.
    PerhapsGo,
    SetupAlone,
    MeasuresAlone,
    Nothing,
}

impl Reader {
    fn of(global: usize, usages: &Usages) -> Self {
        if usages.running.globals.contains(&global) {
            Self::Go
        } else if usages.running.runs_unseen_code {
            Self::PerhapsGo
        } else if usages.setup.may_read(global) {
            Self::SetupAlone
        } else if usages.measuring.may_read(global) {
            Self::MeasuresAlone
        } else {
            Self::Nothing
        }
    }

    pub fn acts(self) -> Option<Acts> {
        match self {
            Self::PerhapsGo => None,
            Self::SetupAlone => Some(Acts::Start),
            _ => Some(Acts::Live),
        }
    }

    /// Why a new value may do nothing. `is_under_way` says whether the set-up code has run.
    pub fn doubt(self, name: &str, is_under_way: bool) -> Option<String> {
        match self {
            Self::Nothing => Some(format!(
                "{name} has been changed, but neither the set-up code nor the go code reads it, \
                 so only a command can use the new value."
            )),
            Self::PerhapsGo if is_under_way => Some(format!(
                "{name} has been changed, but the go code can read it only through a string or a \
                 stored anonymous procedure. If it acts only at the start, begin a new run with it."
            )),
            _ => None,
        }
    }
}

/// What the model knows of a parameter besides its [`Input`].
pub struct Parameter {
    /// A slider's ends. NetLogo lets its value lie outside them.
    pub range: Option<(f64, f64)>,
    pub reader: Reader,
    /// Whether a button reads it, other than those of the set-up code and the go code.
    pub is_for_button: bool,
}

/// One for each control, in the order of their global variables.
pub fn parameters(
    file: &ModelFile,
    program: &Rc<Program>,
    stream: Stream,
    usages: &Usages,
) -> Vec<(Input, Parameter)> {
    // A slider's bounds may be code, which sees the world as it is when the model has been opened.
    let mut opened = None;
    let mut number = |code: &Code| match Quantity::new(program, code) {
        Quantity::Fixed(number) => Some(number),
        other => {
            let workspace = opened.get_or_insert_with(|| Workspace::new(program, stream, 0));
            other.at(workspace.as_mut().ok()?)
        }
    };
    let widgets = file.widgets.iter().filter(|widget| widget.variable().is_some());
    let controls = widgets.zip(&program.interface.controls).enumerate();
    let parameters = controls.map(|(global, (widget, control))| {
        let (input, range) = input(widget, control, &mut number);
        let reader = Reader::of(global, usages);
        (input, Parameter { range, reader, is_for_button: usages.buttons.may_read(global) })
    });
    parameters.collect()
}

/// A widget's input, and a slider's ends. `number` works out a slider's reporter, if it can.
fn input(
    widget: &Widget,
    control: &Control,
    mut number: impl FnMut(&Code) -> Option<f64>,
) -> (Input, Option<(f64, f64)>) {
    let mut input = Input::new(widget.variable().unwrap_or_default(), value_of(&control.value));
    input.choices = control.choices.iter().map(value_of).collect();
    let WidgetKind::Slider(slider) = &widget.kind else { return (input, None) };
    input.unit.clone_from(&slider.units);
    input.step = number(&slider.step).filter(|&step| step > 0.0);
    let ends = number(&slider.min).zip(number(&slider.max));
    (input, ends.map(|(min, max)| (min.min(max), min.max(max))))
}

/// What the controls' variables hold now, which the model's code may have set.
pub fn values(model: &Parts, machine: &Machine) -> Vec<Value> {
    let value = |&word: &Word| {
        let plain = word.as_number().map(Value::Number).or(word.as_boolean().map(Value::Bool));
        let style = if word.has_class(Class::List) { Style::Readable } else { Style::Plain };
        plain.unwrap_or_else(|| machine.text_of(word, style).unwrap_or_default().into())
    };
    machine.globals[..model.parameters.len()].iter().map(value).collect()
}

/// A parameter is a switch, a number or a text, so a choice such as a list goes by how it is written.
pub fn value_of(literal: &Literal) -> Value {
    match literal {
        Literal::Text(text) => Value::from(&**text),
        Literal::Plain(word) if word.is_number() => word.float().into(),
        Literal::Plain(word) => word.as_boolean().map_or("nobody".into(), Value::Bool),
        Literal::List(_) => written(literal).into(),
    }
}

pub fn written(literal: &Literal) -> String {
    let mut text = String::new();
    match literal {
        Literal::List(items) => {
            text = format!("[{}]", items.iter().map(written).collect::<Vec<_>>().join(" "));
        }
        Literal::Text(string) => write_quoted(&mut text, string),
        Literal::Plain(word) if word.is_number() => write_number(&mut text, word.float()),
        Literal::Plain(_) => text = value_of(literal).to_string(),
    }
    text
}

/// What a control's variable holds for a value that its input allows.
pub fn literal_for(control: &Control, value: &Value) -> Literal {
    let choice = control.choices.iter().find(|choice| value_of(choice) == *value);
    choice.cloned().unwrap_or_else(|| match value {
        Value::Bool(on) => Literal::Plain(Word::boolean(*on)),
        Value::Number(number) => Literal::number(*number),
        Value::Text(text) => Literal::Text(text.as_str().into()),
    })
}
