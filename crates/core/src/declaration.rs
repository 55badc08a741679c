//! What a model tells the outside about itself. Controls, tools, legends and charts are made from
//! this, so nothing outside a model needs to know its name.

use crate::{Error, Input, Result, Value, Values, input};
use serde::{Deserialize, Serialize};

/// A model's public face.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase", default)]
pub struct Declaration {
    /// The name that identifies the model, also in saved files.
    pub name: String,
    /// The name shown to people, if it differs.
    pub title: Option<String>,
    /// What the model shows.
    pub about: String,
    /// Things to try.
    pub try_this: Vec<String>,
    /// The parameters.
    pub inputs: Vec<Input>,
    /// The numbers it reports, in the order of [`crate::Simulation::measure`].
    pub measures: Vec<Measure>,
    /// The interventions it offers, besides setting a parameter.
    pub tools: Vec<Tool>,
    /// What its colours mean.
    pub legend: Vec<LegendEntry>,
    /// Overlays that the viewer may switch on, one at a time.
    pub layers: Vec<Layer>,
    /// Ticks between chart points.
    pub chart_every: u32,
    /// Ticks between recorded observations.
    pub record_every: u32,
    /// The columns of its own table, if it exports one instead of its measures.
    pub table: Vec<String>,
    /// The painter that draws its scene, if plain patches and turtles will not do.
    pub painter: Option<String>,
    /// The Store that takes a loaded pattern, if it takes one.
    pub pattern_store: Option<String>,
    /// The Store that takes a loaded grid when the user names none.
    pub grid_store: Option<String>,
    /// Ticks per second that suit watching it.
    pub speed: Option<f64>,
}

impl Default for Declaration {
    fn default() -> Self {
        Self {
            name: "model".to_owned(),
            title: None,
            about: String::new(),
            try_this: Vec::new(),
            inputs: Vec::new(),
            measures: Vec::new(),
            tools: Vec::new(),
            legend: Vec::new(),
            layers: Vec::new(),
            chart_every: 1,
            record_every: 1,
            table: Vec::new(),
            painter: None,
            pattern_store: None,
            grid_store: None,
            speed: None,
        }
    }
}

impl Declaration {
    /// The parameter called `name`.
    pub fn input(&self, name: &str) -> Result<&Input> {
        input::find(&self.inputs, "parameter", name)
    }

    /// Checks `given` and adds the defaults of the parameters it leaves out.
    pub fn complete_params(&self, given: &Values) -> Result<Values> {
        input::complete(&self.inputs, "parameter", given)
    }

    /// The tool of this kind.
    pub fn tool(&self, kind: &str) -> Result<&Tool> {
        let kinds = self.tools.iter().map(|tool| tool.kind.as_str()).chain(["set"]);
        let found = self.tools.iter().find(|tool| tool.kind == kind);
        found.ok_or_else(|| Error::unknown("intervention", kind, kinds))
    }
}

/// A number that a model reports.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Measure {
    /// Its key in readings, histories and CSV files.
    pub name: String,
    /// Its caption.
    pub label: Option<String>,
    /// Its unit.
    pub unit: Option<String>,
    /// The title of the chart it is drawn on. Measures that name the same chart share it.
    pub plot: Option<String>,
    /// The CSS colour of its line.
    pub color: Option<String>,
}

impl Measure {
    /// A measure that is on no chart.
    pub fn new(name: &str, label: &str) -> Self {
        let label = Some(label.to_owned());
        Self { name: name.to_owned(), label, unit: None, plot: None, color: None }
    }

    /// Sets the unit.
    pub fn unit(self, unit: &str) -> Self {
        Self { unit: Some(unit.to_owned()), ..self }
    }

    /// Draws it on the chart with this title.
    pub fn plot(self, chart: &str) -> Self {
        Self { plot: Some(chart.to_owned()), ..self }
    }

    /// Sets the colour of its line.
    pub fn color(self, color: &str) -> Self {
        Self { color: Some(color.to_owned()), ..self }
    }
}

/// How a tool is aimed at the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Pointer {
    /// It acts once per click.
    Click,
    /// It acts all along a drag.
    Brush,
}

/// A kind of intervention.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Tool {
    /// The `kind` of its interventions.
    pub kind: String,
    /// Its button's caption.
    pub label: Option<String>,
    /// What it does.
    pub about: Option<String>,
    /// The heading it is listed under.
    pub group: Option<String>,
    /// Set when it acts at a place, which arrives as the arguments `x` and `y`.
    pub pointer: Option<Pointer>,
    /// Its other arguments. The page draws one called `radius` as the brush's outline.
    #[serde(default)]
    pub args: Vec<Input>,
}

impl Tool {
    /// A tool that needs no place and no arguments.
    pub fn new(kind: &str, label: &str) -> Self {
        let (kind, label) = (kind.to_owned(), Some(label.to_owned()));
        Self { kind, label, about: None, group: None, pointer: None, args: Vec::new() }
    }

    /// Says what it does.
    pub fn about(self, about: &str) -> Self {
        Self { about: Some(about.to_owned()), ..self }
    }

    /// Lists it under a heading.
    pub fn group(self, group: &str) -> Self {
        Self { group: Some(group.to_owned()), ..self }
    }

    /// Makes it act at a place.
    pub fn pointer(self, pointer: Pointer) -> Self {
        Self { pointer: Some(pointer), ..self }
    }

    /// Adds an argument.
    pub fn arg(mut self, arg: Input) -> Self {
        self.args.push(arg);
        self
    }

    /// Checks `given` and adds the defaults of the arguments it leaves out.
    pub fn complete_args(&self, given: &Values) -> Result<Values> {
        const FARTHEST: f64 = 1e6;
        let mut args = self.args.clone();
        for axis in ["x", "y"].into_iter().filter(|_| self.pointer.is_some()) {
            if !given.contains_key(axis) {
                return Err(Error::bad_value(format!("{} needs a place: give x and y", self.kind)));
            }
            args.push(Input::number(axis, 0.0, -FARTHEST, FARTHEST));
        }
        input::complete(&args, &format!("{} argument", self.kind), given)
    }
}

/// One use of a tool, with every argument checked and present.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Action {
    /// The tool's kind.
    pub kind: String,
    /// The arguments by name.
    pub args: Values,
}

impl Action {
    /// A numeric argument; NaN if the tool declares none of that name.
    pub fn number(&self, name: &str) -> f64 {
        self.args.get(name).map_or(f64::NAN, Value::number)
    }

    /// A text argument; empty if the tool declares none of that name.
    pub fn text(&self, name: &str) -> &str {
        self.args.get(name).map_or("", Value::text)
    }
}

/// What one colour, or one run of colours, stands for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct LegendEntry {
    /// What it stands for.
    pub label: String,
    /// One CSS colour for a swatch, or several, from low to high, for a gradient.
    pub colors: Vec<String>,
    /// The captions of a gradient's low and high ends.
    pub ends: Option<(String, String)>,
}

impl LegendEntry {
    /// A swatch, or a gradient without captions.
    pub fn new(label: &str, colors: &[&str]) -> Self {
        let colors = colors.iter().map(|&color| color.to_owned()).collect();
        Self { label: label.to_owned(), colors, ends: None }
    }

    /// Captions a gradient's ends.
    pub fn ends(self, low: &str, high: &str) -> Self {
        Self { ends: Some((low.to_owned(), high.to_owned())), ..self }
    }
}

/// An overlay.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Layer {
    /// The name that a [`crate::View`] asks for.
    pub name: String,
    /// Its caption.
    pub label: String,
    /// What its colours mean.
    pub legend: Vec<LegendEntry>,
}

/// One section of a model's ODD description (overview, design concepts, details).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct OddSection {
    /// The heading.
    pub title: String,
    /// Plain-text paragraphs.
    pub paragraphs: Vec<String>,
    /// A table after the paragraphs, header row first; empty if there is none.
    pub table: Vec<Vec<String>>,
}
