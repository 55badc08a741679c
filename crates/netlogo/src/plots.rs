//! Plots: their pens' points, and how their axes grow.

use crate::code::Function;
use crate::color::OPAQUE;
use crate::random::Twister;
use crate::rounding;
use formicary_java::math;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

pub const BAR_MODE: u8 = 1;

/// The code of a plot or of a pen.
#[derive(Debug, Default)]
pub struct PlotCode {
    pub setup: Option<Rc<Function>>,
    pub update: Option<Rc<Function>>,
}

/// A plot as the model's file declares it.
#[derive(Debug)]
pub struct PlotDesign {
    pub blank: Plot,
    pub code: PlotCode,
    pub pen_code: Vec<PlotCode>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Range {
    pub min: f64,
    pub max: f64,
    /// Whether it grows to take in new points.
    pub is_automatic: bool,
}

/// Its x, its y, its colour, and whether the pen was down.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct PlotPoint(pub f64, pub f64, pub u32, pub bool);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pen {
    pub name: String,
    pub color: u32,
    pub interval: f64,
    /// 0 for lines, 1 for bars and 2 for points.
    pub mode: u8,
    pub is_down: bool,
    pub is_hidden: bool,
    pub x: f64,
    pub points: Vec<PlotPoint>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Plot {
    pub name: String,
    pub x: Range,
    pub y: Range,
    pub has_legend: bool,
    /// Temporary pens follow the declared ones.
    pub pens: Vec<Pen>,
    pub current_pen: usize,
    /// Whether its axes grow as they do from NetLogo 7 on.
    pub grows_evenly: bool,
}

#[derive(Debug)]
pub struct Plots {
    pub all: Vec<Plot>,
    pub current: usize,
    /// Plots' code draws from this, so that adding a plot does not change a run.
    pub random: Twister,
}

impl Plots {
    pub fn new(designs: &[PlotDesign], random: Twister) -> Self {
        let mut plots = Self { all: Vec::new(), current: designs.len().saturating_sub(1), random };
        plots.clear_all(designs);
        plots
    }

    pub fn clear_all(&mut self, designs: &[PlotDesign]) {
        self.all = designs.iter().map(|design| design.blank.clone()).collect();
    }

    pub fn point_count(&self) -> usize {
        self.all.iter().flat_map(|plot| &plot.pens).map(|pen| pen.points.len()).sum()
    }
}

impl Pen {
    pub fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            color: OPAQUE,
            interval: 1.0,
            mode: 0,
            is_down: true,
            is_hidden: false,
            x: 0.0,
            points: Vec::new(),
        }
    }

    /// Takes away its points, and keeps its looks.
    pub fn erase(&mut self) {
        (self.x, self.is_down) = (0.0, true);
        self.points.clear();
    }
}

impl Plot {
    pub fn find_pen(&self, name: &str) -> Option<usize> {
        self.pens.iter().position(|pen| is_same_name(&pen.name, name))
    }

    /// Adds a point with the current pen, which must exist.
    pub fn add(&mut self, x: f64, y: f64) {
        let pen = &mut self.pens[self.current_pen];
        pen.x = x;
        pen.points.push(PlotPoint(x, y, pen.color, pen.is_down));
        if !pen.is_down {
            return;
        }
        let end_of_bar = (pen.mode == BAR_MODE).then_some(x + pen.interval);
        let (x_room, y_room) = (self.room(1.25), self.room(1.1));
        for x in end_of_bar.into_iter().chain([x]) {
            self.x.take_in(x, x_room);
            self.y.take_in(y, y_room);
        }
    }

    /// The factor by which an axis overshoots, unless it grows evenly.
    pub fn room(&self, factor: f64) -> Option<f64> {
        (!self.grows_evenly).then_some(factor)
    }
}

pub fn is_same_name(first: &str, second: &str) -> bool {
    let [first_lower, second_lower] =
        [first, second].map(|name| name.chars().flat_map(char::to_lowercase));
    first == second || first_lower.eq(second_lower)
}

impl Range {
    pub fn take_in(&mut self, value: f64, room: Option<f64>) {
        if !self.is_automatic || (value >= self.min && value <= self.max) {
            return;
        }
        let bound = match room {
            Some(factor) => self.rounded_bound(value, factor),
            None => self.even_bound(value),
        };
        if bound.is_finite() {
            let end = if value > self.max { &mut self.max } else { &mut self.min };
            *end = bound;
        }
    }

    /// A bound beyond a value, with three significant digits of the new span.
    fn rounded_bound(&self, value: f64, factor: f64) -> f64 {
        let is_above = value > self.max;
        let span = if is_above { value - self.min } else { self.max - value } * factor;
        let places = 2.0 - (math::ln(span) / math::ln(10.0)).floor();
        let bound = if is_above { self.min + span } else { self.max - span };
        rounding::by_scaling(bound, places as i32)
    }

    /// A bound that makes the span an even number of units of its second digit.
    fn even_bound(&self, value: f64) -> f64 {
        let (top, offset) = (self.max - self.min, value - self.min);
        let span = if offset < 0.0 { top - offset } else { offset };
        let magnitude = math::log10(span).floor();
        let unit = math::pow(10.0, magnitude - 1.0) * 2.0;
        let even = (span / unit).ceil() * unit;
        let bound = if offset < 0.0 { top - even } else { even } + self.min;
        rounding::by_digits(bound.abs(), (3.0 - magnitude) as i32).copysign(bound)
    }
}
