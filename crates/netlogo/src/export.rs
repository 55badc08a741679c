//! The world and its plots as the CSV that `export-world` writes.

use crate::color;
use crate::fault::Outcome;
use crate::machine::{Machine, Mentions, write_number, write_quoted};
use crate::plots::{Plot, PlotPoint};
use crate::values::{Kind, Value};
use std::collections::BTreeMap;

/// The columns that give the world's size.
pub const BOUNDS: [&str; 4] = ["min-pxcor", "max-pxcor", "min-pycor", "max-pycor"];
/// The letters in a piece of the output area's text.
pub const OUTPUT_PIECE: usize = 10_000;

/// Rows of cells, each in quotes unless it is empty.
pub struct Sheet<'a> {
    machine: &'a Machine,
    pub text: String,
    is_in_row: bool,
    /// The colour numbers of the colours met so far, which are slow to find.
    colors: BTreeMap<u32, f64>,
    mentions: Mentions,
}

impl<'a> Sheet<'a> {
    /// Starts an export of something with its title, the model's name and a blank line.
    pub fn new(machine: &'a Machine, what: &str) -> Self {
        let (colors, mentions) = Default::default();
        let mut sheet = Self { machine, text: String::new(), is_in_row: false, colors, mentions };
        let interface = &machine.program.interface;
        sheet.row(&[&format!("export-{what} data (NetLogo {})", interface.release)]);
        sheet.row(&[&interface.name]);
        // A run knows no date.
        sheet.row(&["01/01/2000 00:00:00:000 +0000"]);
        sheet.end_row();
        sheet
    }

    fn skip(&mut self) {
        if std::mem::replace(&mut self.is_in_row, true) {
            self.text.push(',');
        }
    }

    fn cell(&mut self, text: &str) {
        self.skip();
        self.text.push('"');
        self.text.push_str(&text.replace('"', "\"\""));
        self.text.push('"');
    }

    fn number(&mut self, number: f64) {
        self.skip();
        self.text.push('"');
        write_number(&mut self.text, number);
        self.text.push('"');
    }

    fn string(&mut self, string: &str) {
        let mut quoted = String::new();
        write_quoted(&mut quoted, string);
        self.cell(&quoted);
    }

    fn truth(&mut self, truth: bool) {
        self.cell(if truth { "true" } else { "false" });
    }

    fn color(&mut self, argb: u32) {
        let number = *self.colors.entry(argb).or_insert_with(|| color::nearest(argb));
        self.number(number);
    }

    fn value(&mut self, value: Value) -> Outcome {
        match value.as_number() {
            Some(number) => self.number(number),
            None => {
                let text = self.machine.exported(value, &mut self.mentions)?;
                self.cell(&text);
            }
        }
        self.machine.check_size(self.text.len() / 8)
    }

    fn end_row(&mut self) {
        self.text.push('\n');
        self.is_in_row = false;
    }

    fn row(&mut self, cells: &[&str]) {
        cells.iter().for_each(|cell| self.cell(cell));
        self.end_row();
    }

    pub fn world(&mut self) -> Outcome {
        let machine = self.machine;
        self.row(&["RANDOM STATE"]);
        self.row(&[&machine.main_random().to_text()]);
        self.end_row();
        self.globals()?;
        let world = &machine.world;
        self.agents(Kind::Turtle, world.turtles.in_order().into_iter())?;
        self.agents(Kind::Patch, (0..world.patches.count).map(Value::patch))?;
        self.agents(Kind::Link, world.links.members(0))?;
        self.end_row();
        if machine.program.interface.has_output {
            self.output();
        }
        self.row(&["PLOTS"]);
        self.row(&[machine.plots.all.get(machine.plots.current).map_or("", |plot| &plot.name)]);
        machine.plots.all.iter().for_each(|plot| self.plot(plot));
        self.row(&["EXTENSIONS"]);
        self.end_row();
        self.things()
    }

    /// What each mentioned thing holds, under the name of its extension.
    fn things(&mut self) -> Outcome {
        let mut by_label: BTreeMap<&str, BTreeMap<u64, String>> = BTreeMap::new();
        let mut size = 0;
        while let Some((number, thing)) = self.mentions.take_unwritten() {
            let contents = self.machine.exported_contents(thing, &mut self.mentions)?;
            size += contents.len() / 8;
            self.machine.check_size(size)?;
            let label = self.machine.heap.held(thing).species.label;
            by_label.entry(label).or_default().insert(number, contents);
        }
        for (label, things) in by_label {
            self.row(&[label.trim_end_matches(':')]);
            for (number, contents) in things {
                self.row(&[&format!("{{{{{label} {number}: {}}}}}", contents.trim_start())]);
            }
            self.end_row();
        }
        Ok(())
    }

    fn globals(&mut self) -> Outcome {
        let (machine, world) = (self.machine, &self.machine.world);
        let mut globals: Vec<_> = world.schema.globals.iter().zip(machine.globals.iter()).collect();
        // NetLogo sorts the names in upper case, which puts `_` after the letters.
        globals.sort_by_cached_key(|(name, _)| name.to_uppercase());
        self.row(&["GLOBALS"]);
        let state = ["perspective", "subject", "nextIndex", "directed-links", "ticks"];
        BOUNDS.into_iter().chain(state).for_each(|name| self.cell(name));
        globals.iter().for_each(|(name, _)| self.cell(name));
        self.end_row();
        let space = world.space;
        let (perspective, subject) = machine.point_of_view();
        for number in [space.x.min, space.x.max, space.y.min, space.y.max, perspective as i32] {
            self.number(number.into());
        }
        self.value(subject)?;
        self.number(world.turtles.next_who);
        self.string(match world.links.directed[0] {
            Some(true) => "DIRECTED",
            Some(false) => "UNDIRECTED",
            None => "NEITHER",
        });
        self.number(machine.clock.ticks.unwrap_or(-1.0));
        globals.into_iter().try_for_each(|(_, &value)| self.value(value))?;
        self.end_row();
        self.end_row();
        Ok(())
    }

    fn agents(&mut self, kind: Kind, agents: impl Iterator<Item = Value>) -> Outcome {
        let world = &self.machine.world;
        let variables = &world.schema.family(kind).variables;
        self.row(&[&kind.plural().to_uppercase()]);
        variables.iter().for_each(|variable| self.cell(&variable.name));
        self.end_row();
        for agent in agents {
            for variable in variables {
                if variable.belongs_to(world.breed_of(agent)) {
                    self.value(world.get(agent, variable.field))?;
                } else {
                    self.skip();
                }
            }
            self.end_row();
        }
        self.end_row();
        Ok(())
    }

    /// Long text is cut into rows, each of two pieces with a comma between.
    fn output(&mut self) {
        self.row(&["OUTPUT"]);
        let letters: Vec<char> = self.machine.output.area.chars().collect();
        for row in letters.chunks(2 * OUTPUT_PIECE) {
            let pieces: Vec<String> = row.chunks(OUTPUT_PIECE).map(String::from_iter).collect();
            self.string(&pieces.join(","));
            self.end_row();
        }
    }

    /// The values of the sliders and the like, which head an exported plot.
    pub fn settings(&mut self) -> Outcome {
        let (machine, schema) = (self.machine, &self.machine.world.schema);
        self.row(&["MODEL SETTINGS"]);
        schema.globals[..schema.interface_globals].iter().for_each(|name| self.cell(name));
        self.end_row();
        for &value in &machine.globals[..schema.interface_globals] {
            self.value(value)?;
        }
        self.end_row();
        self.end_row();
        Ok(())
    }

    pub fn plot(&mut self, plot: &Plot) {
        self.string(&plot.name);
        self.end_row();
        self.row(&[
            "x min",
            "x max",
            "y min",
            "y max",
            "autoplot?",
            "current pen",
            "legend open?",
            "number of pens",
        ]);
        for bound in [plot.x.min, plot.x.max, plot.y.min, plot.y.max] {
            self.number(bound);
        }
        self.truth(plot.x.is_automatic && plot.y.is_automatic);
        self.string(plot.pens.get(plot.current_pen).map_or("", |pen| &pen.name));
        self.truth(plot.has_legend);
        self.number(plot.pens.len() as f64);
        self.end_row();
        self.end_row();
        self.row(&["pen name", "pen down?", "mode", "interval", "color", "x"]);
        for pen in &plot.pens {
            self.string(&pen.name);
            self.truth(pen.is_down);
            self.number(pen.mode.into());
            self.number(pen.interval);
            self.color(pen.color);
            self.number(pen.x);
            self.end_row();
        }
        self.end_row();
        self.points(plot);
        self.end_row();
    }

    /// Four columns for each pen.
    fn points(&mut self, plot: &Plot) {
        for (place, pen) in plot.pens.iter().enumerate() {
            if place > 0 {
                (0..3).for_each(|_| self.skip());
            }
            self.string(&pen.name);
        }
        self.end_row();
        self.row(&["x", "y", "color", "pen down?"].repeat(plot.pens.len()));
        for row in 0..plot.pens.iter().map(|pen| pen.points.len()).max().unwrap_or(0) {
            for pen in &plot.pens {
                let Some(&PlotPoint(x, y, color, is_down)) = pen.points.get(row) else {
                    (0..4).for_each(|_| self.skip());
                    continue;
                };
                self.number(x);
                self.number(y);
                self.color(color);
                self.truth(is_down);
            }
            self.end_row();
        }
    }
}

impl Machine {
    pub fn exported_world(&self) -> Outcome<String> {
        let mut sheet = Sheet::new(self, "world");
        sheet.world()?;
        Ok(sheet.text)
    }
}
