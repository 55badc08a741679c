//! A model's widgets as a page lays them out. `web/protocol/netlogo.ts` has the same types.

use super::Parts;
use super::buttons::Part;
use super::shapes::css;
use crate::color;
use formicary_netlogo_file::{InputValue, NoteColor, NoteColors, Plot, Rect, Widget, WidgetKind};
use serde::Serialize;

/// What never changes in a model's interface.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Layout<'a> {
    view: Place,
    /// Absent if the model hides its tick counter.
    #[serde(skip_serializing_if = "Option::is_none")]
    tick_label: Option<&'a str>,
    widgets: Vec<Placed<'a>>,
    /// The set-up code and the go code that are in use, which are empty if there is none.
    setup: &'a str,
    go: &'a str,
    has_startup: bool,
    /// Whether `startup` does something that the set-up code leaves out.
    misses_startup: bool,
    /// The names and numbers of the colours that an input box offers.
    colors: Vec<(&'static str, f64)>,
}

#[derive(Serialize)]
struct Place {
    x: i32,
    y: i32,
    width: u32,
    height: u32,
}

#[derive(Serialize)]
struct Placed<'a> {
    place: Place,
    face: Face<'a>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Face<'a> {
    Button {
        name: &'a str,
        label: &'a str,
        code: &'a str,
        agent: &'static str,
        forever: bool,
        key: Option<char>,
        needs_ticks: bool,
        part: Option<Part>,
        follows_mouse: bool,
        mistake: Option<&'a str>,
    },
    Slider {
        name: &'a str,
        unit: Option<&'a str>,
        vertical: bool,
    },
    Switch {
        name: &'a str,
    },
    Chooser {
        name: &'a str,
    },
    Input {
        name: &'a str,
        holds: &'static str,
        multiline: bool,
    },
    Monitor {
        label: &'a str,
        unit: Option<&'a str>,
        font_size: u32,
    },
    Plot {
        /// Its place among the dashboard's plots.
        index: usize,
        has_legend: bool,
        pens: Vec<Pen<'a>>,
    },
    Output {
        font_size: u32,
    },
    Note {
        text: &'a str,
        markdown: bool,
        font_size: u32,
        color: Option<String>,
        background: Option<String>,
    },
    /// A control that has no variable, and so does nothing.
    Blank,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Pen<'a> {
    name: &'a str,
    in_legend: bool,
    /// The reporter that it plots, if that is all it does.
    plots: Option<&'a str>,
}

fn place(Rect { x, y, width, height }: Rect) -> Place {
    Place { x, y, width, height }
}

pub fn layout(model: &Parts) -> Layout<'_> {
    let view = &model.file.view;
    let [setup, go] = [&model.setup, &model.go]
        .map(|commands| commands.as_ref().map_or("", |own| &*own.snippet.text));
    let hues = color::HUES.iter().enumerate().map(|(hue, own)| (own.0, color::base(hue)));
    let tick_label = view.tick_counter_label.as_deref().unwrap_or("ticks");
    let mut counts = Counts::default();
    let placed =
        |widget| Placed { face: face(model, widget, &mut counts), place: place(widget.rect) };
    Layout {
        view: place(view.rect),
        tick_label: view.shows_tick_counter.then_some(tick_label),
        widgets: model.file.widgets.iter().map(placed).collect(),
        setup,
        go,
        has_startup: model.program.has_command("startup"),
        misses_startup: model.misses_startup,
        colors: [("black", 0.0), ("white", color::WHITE)].into_iter().chain(hues).collect(),
    }
}

/// How many of each have come so far.
#[derive(Default)]
struct Counts {
    buttons: usize,
    plots: usize,
}

fn face<'a>(model: &'a Parts, widget: &'a Widget, counts: &mut Counts) -> Face<'a> {
    match (&widget.kind, widget.variable()) {
        (WidgetKind::Button(design), _) => {
            let button = &model.buttons.0[counts.buttons];
            counts.buttons += 1;
            Face::Button {
                name: &button.name,
                label: design.label.as_deref().unwrap_or(&button.snippet.text),
                code: &button.snippet.text,
                agent: button.snippet.kind.name(),
                forever: button.is_forever,
                key: design.key,
                needs_ticks: design.disabled_until_ticks,
                part: button.part,
                follows_mouse: button.follows_mouse(),
                mistake: button.usage.as_ref().err().map(|error| error.message.as_str()),
            }
        }
        (WidgetKind::Slider(slider), Some(name)) => {
            Face::Slider { name, unit: slider.units.as_deref(), vertical: slider.vertical }
        }
        (WidgetKind::Switch(_), Some(name)) => Face::Switch { name },
        (WidgetKind::Chooser(_), Some(name)) => Face::Chooser { name },
        (WidgetKind::Input(input), Some(name)) => {
            let holds = match input.value {
                InputValue::Number(_) => "number",
                InputValue::Color(_) => "color",
                InputValue::Text(_) => "text",
                InputValue::Reporter(_) | InputValue::Commands(_) => "code",
            };
            Face::Input { name, holds, multiline: input.multiline }
        }
        (WidgetKind::Monitor(monitor), _) => {
            let code = monitor.code.as_ref().map_or("", |code| code.text.trim());
            let label = monitor.label.as_deref().unwrap_or(code);
            Face::Monitor { label, unit: monitor.units.as_deref(), font_size: monitor.font_size }
        }
        (WidgetKind::Plot(plot), _) => {
            counts.plots += 1;
            Face::Plot { index: counts.plots - 1, has_legend: plot.legend, pens: pens(model, plot) }
        }
        (WidgetKind::Output(output), _) => Face::Output { font_size: output.font_size },
        (WidgetKind::Note(note), _) => {
            let NoteColors { text, background } = note.light;
            let color = text.map(|color| match color {
                NoteColor::Number(number) => css(color::argb_of_number(number)),
                NoteColor::Argb(argb) => css(argb),
            });
            Face::Note {
                text: &note.text,
                markdown: note.markdown,
                font_size: note.font_size,
                color,
                background: background.map(css),
            }
        }
        _ => Face::Blank,
    }
}

fn pens<'a>(model: &Parts, plot: &'a Plot) -> Vec<Pen<'a>> {
    let is_reporter = |code: &&str| super::Look::new(&model.program, "a pen", code).is_ok();
    let all = plot.pens.iter().map(|pen| {
        let plotted = pen.update.as_ref().and_then(|code| code.text.trim().strip_prefix("plot "));
        let plots = plotted.map(str::trim).filter(is_reporter);
        Pen { name: &pen.name, in_legend: pen.in_legend, plots }
    });
    all.collect()
}
