//! What is believed of a parameter before the data.

use super::gaussian::{score_at, share_below};
use super::rounded;
use crate::Method;
use crate::factor::{Factor, split_name};
use crate::range::Reading;
use crate::runner::Runner;
use formicary::math::{exp, log, log10};
use formicary::{Error, Input, Result, Value};

const FORMS: &str = "a prior is LOW:HIGH, log:LOW:HIGH, normal:MEAN:SD or normal:MEAN:SD:LOW:HIGH";
/// A value has this many digits within its prior's width, and at most as many as a spreadsheet keeps.
const DIGITS: (f64, f64) = (8.0, 15.0);

enum Shape {
    /// Whole numbers, steps or a list, each as likely as the next.
    Levels(Factor),
    Uniform,
    LogUniform,
    Normal {
        mean: f64,
        sd: f64,
    },
}

pub(super) struct Prior {
    pub name: String,
    shape: Shape,
    /// Its least and greatest values, which are infinite where a normal prior is not cut off.
    pub ends: (f64, f64),
    /// Whether the model, or its slider, has values below, and above, those.
    pub can_widen: (bool, bool),
    is_whole: bool,
    digits: usize,
}

impl Prior {
    /// Reads one entry of a plan's `vary`, and checks its values against the model.
    pub fn parse(text: &str, runner: &Runner) -> Result<Self> {
        let (name, values) = split_name(text);
        let input = runner.declaration().input(name)?;
        let refuse = |cause: &str| Error::bad_value(format!("cannot vary {text}: {cause}"));
        let limits = (input.min.unwrap_or(f64::NEG_INFINITY), input.max.unwrap_or(f64::INFINITY));
        let found = continuous(values.unwrap_or_default(), input, limits).map_err(refuse)?;
        let (shape, ends) = match found {
            Some(found) => found,
            None => {
                let factor = Factor::parse(text, Method::Hypercube, runner)?;
                let ends = factor.ends().ok_or_else(|| {
                    refuse("texts have no mean or interval; calibrate with each one set in turn")
                })?;
                (Shape::Levels(factor), ends)
            }
        };
        let (size, width) = match shape {
            Shape::Normal { mean, sd } => (mean.abs(), sd.min(ends.1 - ends.0)),
            _ => (ends.0.abs().max(ends.1.abs()), ends.1 - ends.0),
        };
        let is_free = takes_any_number(input);
        let usual = runner.usual_range(name).unwrap_or(limits);
        let prior = Self {
            name: input.name.clone(),
            shape,
            ends,
            can_widen: (is_free && ends.0 > usual.0, is_free && ends.1 < usual.1),
            is_whole: input.integer || matches!(input.value, Value::Bool(_)),
            digits: (DIGITS.0 + log10(size / width).max(0.0)).min(DIGITS.1) as usize,
        };
        if !matches!(prior.shape, Shape::Levels(_)) {
            let finite = [ends.0, ends.1].into_iter().filter(|end| end.is_finite());
            for value in finite.map(Value::from).chain([prior.value_at(0.5)]) {
                runner.check_param(name, &value)?;
            }
        }
        Ok(prior)
    }

    pub fn is_logarithmic(&self) -> bool {
        matches!(self.shape, Shape::LogUniform)
    }

    /// The number of values, unless any between its ends may be taken.
    pub fn levels(&self) -> Option<f64> {
        match &self.shape {
            Shape::Levels(factor) => Some(factor.count() as f64),
            _ => self.is_whole.then_some(self.ends.1 - self.ends.0 + 1.0),
        }
    }

    /// The value at a coordinate whose own prior is the standard normal.
    pub fn value(&self, score: f64) -> Value {
        self.value_at(share_below(score))
    }

    /// The value that has this share of the prior before it.
    pub fn value_at(&self, share: f64) -> Value {
        // A whole number takes all that rounds to it, so that the ends have their full part.
        let margin = if self.is_whole { 0.5 } else { 0.0 };
        let (low, high) = (self.ends.0 - margin, self.ends.1 + margin);
        let between = |from: f64, to: f64| from + share * (to - from);
        let number = match self.shape {
            Shape::Levels(ref factor) => return factor.value_at(share),
            Shape::Uniform => between(low, high),
            Shape::LogUniform => exp(between(log(low), log(high))),
            Shape::Normal { mean, sd } => {
                let below = |end: f64| share_below((end - mean) / sd);
                mean + sd * score_at(between(below(low), below(high)))
            }
        };
        let number = if self.is_whole { number.round() } else { rounded(number, self.digits) };
        // Adding zero turns -0 into the 0 that a stored row would hold.
        (number.clamp(self.ends.0, self.ends.1) + 0.0).into()
    }
}

fn takes_any_number(input: &Input) -> bool {
    matches!(input.value, Value::Number(_)) && input.choices.is_empty()
}

/// The shape and the ends of a prior, unless its values are levels, as in a sweep.
fn continuous(
    text: &str,
    input: &Input,
    limits: (f64, f64),
) -> Reading<Option<(Shape, (f64, f64))>> {
    let parts: Vec<&str> = text.split(':').map(str::trim).collect();
    let number = |part: &&str| part.parse().ok().filter(|number: &f64| number.is_finite());
    let is_named = text.contains([':', '(']) && parts[0].starts_with(char::is_alphabetic);
    if !takes_any_number(input) || (!is_named && (parts.len() != 2 || input.integer)) {
        return Ok(None);
    }
    let (kind, rest) = if is_named { (parts[0], &parts[1..]) } else { ("uniform", &parts[..]) };
    let numbers: Vec<f64> = rest.iter().map(number).collect::<Option<_>>().ok_or(FORMS)?;
    let (shape, (low, high)) = match (kind, &numbers[..]) {
        ("uniform", &[low, high]) => (Shape::Uniform, (low, high)),
        ("log", &[low, high]) => (Shape::LogUniform, (low, high)),
        ("normal", &[mean, sd]) => (Shape::Normal { mean, sd }, limits),
        ("normal", &[mean, sd, low, high]) => (Shape::Normal { mean, sd }, (low, high)),
        _ => return Err(FORMS),
    };
    match shape {
        _ if high <= low => Err("its end must be above its start"),
        Shape::Uniform if (high - low).is_infinite() => Err("its ends are too far apart"),
        Shape::LogUniform if low <= 0.0 => Err("a log-uniform prior must start above 0"),
        Shape::Normal { sd, .. } if sd <= 0.0 => Err("its standard deviation must be above 0"),
        Shape::Normal { mean, sd }
            if share_below((high - mean) / sd) - share_below((low - mean) / sd) < 1e-6 =>
        {
            Err("almost none of that normal distribution is within the parameter's limits")
        }
        _ => Ok(Some((shape, (low, high)))),
    }
}
