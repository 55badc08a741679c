//! What a model's widgets show now. `web/protocol/netlogo.ts` has the same types.

use super::buttons::Button;
use super::looking::Look;
use super::run::Run;
use super::shapes::css;
use super::{Parts, controls};
use crate::color;
use crate::fault::Outcome;
use crate::machine::{Machine, Style, write_number};
use crate::primitives::asking::{Mouse, Question};
use crate::program::Program;
use crate::rounding;
use crate::values::{Class, Value as Word};
use crate::workspace::Workspace;
use formicary::Value;
use formicary_netlogo_file::{Code, InputValue, ModelFile, WidgetKind};
use serde::Serialize;

/// More than any monitor has room for.
const MOST_LETTERS: usize = 400;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct State<'a> {
    /// In the order of the layout's widgets.
    widgets: Vec<Shown>,
    ticks: Option<f64>,
    held: Vec<&'a str>,
    go_is_up: bool,
    mouse: Mouse,
    /// Whether the mouse is read in each tick, and whether it is read with no tick.
    ticks_read_mouse: bool,
    follows_mouse: bool,
    is_hover_read: bool,
    question: Option<&'a Question>,
    /// The rank of the intervention that has halted the run, unless a tick has.
    failed_rank: Option<u64>,
    /// How many messages the model has given. The last of them are its notices.
    messages: u64,
}

#[derive(Default, Serialize)]
struct Shown {
    /// A control's value, or a monitor's text. A monitor that fails has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<Value>,
    /// A slider's least value, greatest value and step.
    #[serde(skip_serializing_if = "Option::is_none")]
    bounds: Option<[Option<f64>; 3]>,
    /// The CSS colour of a colour's input box.
    #[serde(skip_serializing_if = "Option::is_none")]
    color: Option<String>,
}

/// A number in a widget's definition, which may be a reporter.
pub enum Quantity {
    Fixed(f64),
    Computed(Look),
    Broken,
}

impl Quantity {
    pub fn new(program: &Program, code: &Code) -> Self {
        match code.text.trim().parse::<f64>() {
            Ok(number) if number.is_finite() => Self::Fixed(number),
            _ => Look::new(program, "a slider", &code.text).map_or(Self::Broken, Self::Computed),
        }
    }

    pub fn at(&self, workspace: &mut Workspace) -> Option<f64> {
        match self {
            Self::Fixed(number) => Some(*number),
            Self::Computed(look) => look.at(workspace, |_, value| Ok(value.as_number())).ok()?,
            Self::Broken => None,
        }
    }
}

/// How a widget finds what it shows, besides a control's value.
pub enum Gauge {
    Slider(Box<[Quantity; 3]>),
    Color,
    Monitor { look: Look, places: i32 },
    Nothing,
}

pub fn gauges(file: &ModelFile, program: &Program) -> Vec<Gauge> {
    let gauge = |kind: &WidgetKind| match kind {
        WidgetKind::Slider(own) => {
            let bounds = [&own.min, &own.max, &own.step].map(|code| Quantity::new(program, code));
            Some(Gauge::Slider(Box::new(bounds)))
        }
        WidgetKind::Input(input) if matches!(input.value, InputValue::Color(_)) => {
            Some(Gauge::Color)
        }
        WidgetKind::Monitor(monitor) => {
            let look = Look::new(program, "a monitor", &monitor.code.as_ref()?.text).ok()?;
            Some(Gauge::Monitor { look, places: monitor.precision })
        }
        _ => None,
    };
    file.widgets.iter().map(|widget| gauge(&widget.kind).unwrap_or(Gauge::Nothing)).collect()
}

impl Run {
    /// As JSON.
    pub(super) fn widget_state(&mut self, gauges: &[Gauge]) -> String {
        let widgets = shown(&self.model, gauges, &mut self.workspace);
        let Self { model, hands, workspace: Workspace { machine }, .. } = &*self;
        let go_reads = model.go.as_ref().is_some_and(|go| go.usage.reads_mouse);
        let monitors_read = model.measures.usage().reads_mouse;
        let state = State {
            widgets,
            ticks: machine.clock.ticks,
            held: hands.held.iter().map(|held| held.name.as_str()).collect(),
            go_is_up: hands.go_is_up,
            mouse: machine.user.mouse,
            ticks_read_mouse: (go_reads && !hands.go_is_up)
                || self.held_buttons().any(Button::reads_mouse),
            follows_mouse: monitors_read || self.held_buttons().any(Button::follows_mouse),
            is_hover_read: machine.user.is_hover_read,
            question: machine.user.question.as_ref(),
            failed_rank: self.failed_rank,
            messages: self.messages.count,
        };
        serde_json::to_string(&state).expect("all of its keys are text")
    }
}

fn shown(model: &Parts, gauges: &[Gauge], workspace: &mut Workspace) -> Vec<Shown> {
    let mut values = controls::values(model, &workspace.machine).into_iter();
    let all = model.file.widgets.iter().zip(gauges).map(|(widget, gauge)| {
        let value = widget.variable().and_then(|_| values.next());
        let mut shown = Shown { value, ..Shown::default() };
        match gauge {
            Gauge::Slider(bounds) => {
                shown.bounds = Some(bounds.each_ref().map(|bound| bound.at(workspace)));
            }
            Gauge::Color => {
                let number = shown.value.as_ref().map(Value::number).filter(|own| own.is_finite());
                shown.color = number.map(color::argb_of_number).map(css);
            }
            Gauge::Monitor { look, places } => {
                let text = look.at(workspace, |machine, value| {
                    let mut text = String::new();
                    write_rounded(model, machine, &mut text, value, *places)?;
                    Ok(text.chars().take(MOST_LETTERS).collect::<String>())
                });
                shown.value = text.ok().map(Value::Text);
            }
            Gauge::Nothing => {}
        }
        shown
    });
    all.collect()
}

/// A monitor rounds the numbers in a list too.
fn write_rounded(
    model: &Parts,
    machine: &Machine,
    text: &mut String,
    value: Word,
    places: i32,
) -> Outcome {
    if let Some(number) = value.as_number() {
        write_number(text, rounding::to_places(model.stream, number, places));
    } else if value.has_class(Class::List) {
        text.push('[');
        for (place, item) in machine.heap.list(value).iter().enumerate() {
            if text.len() > MOST_LETTERS {
                break;
            }
            text.extend((place > 0).then_some(' '));
            write_rounded(model, machine, text, item, places)?;
        }
        text.push(']');
    } else {
        machine.write_value(text, value, Style::Plain)?;
    }
    Ok(())
}
