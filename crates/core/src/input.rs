//! Inputs: the parameters of a model and the arguments of its tools.

use crate::{Error, Result, Value, Values};
use serde::{Deserialize, Serialize};

/// A named value that the user may set. The page makes a control from it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Input {
    /// The name that code and the command line use.
    pub name: String,
    /// The default, which also fixes the type.
    pub value: Value,
    /// The control's caption.
    pub label: Option<String>,
    /// What the value does.
    pub about: Option<String>,
    /// The unit of a number.
    pub unit: Option<String>,
    /// The smallest number allowed.
    pub min: Option<f64>,
    /// The largest number allowed.
    pub max: Option<f64>,
    /// The slider's step. Values between steps are allowed.
    pub step: Option<f64>,
    /// Whether a number must be whole.
    #[serde(default)]
    pub integer: bool,
    /// The only values allowed, when there are any.
    #[serde(default)]
    pub choices: Vec<Value>,
    /// Whether changing it opens a new run, as a world's size does.
    #[serde(default)]
    pub structural: bool,
    /// The heading of a folded section that holds the control. Without one it is always shown.
    pub group: Option<String>,
}

/// When a change to a parameter has its effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Acts {
    /// During the run, as a birth rate does. It can be changed or scheduled at any tick.
    Live,
    /// Only when the world is set up, as a starting population does. Its control opens a new run,
    /// and as a treatment it gives a B that started differently from the same seed.
    Start,
    /// On the world's shape, as its width does. Its control opens a new run, and A and B share it.
    Shape,
}

impl Input {
    /// An input of any value of the same type as `value`.
    pub fn new(name: &str, value: impl Into<Value>) -> Self {
        Self {
            name: name.to_owned(),
            value: value.into(),
            label: None,
            about: None,
            unit: None,
            min: None,
            max: None,
            step: None,
            integer: false,
            choices: Vec::new(),
            structural: false,
            group: None,
        }
    }

    /// A number from `min` to `max`.
    pub fn number(name: &str, value: f64, min: f64, max: f64) -> Self {
        Self { min: Some(min), max: Some(max), ..Self::new(name, value) }
    }

    /// A whole number from `min` to `max`.
    pub fn whole(name: &str, value: u32, min: u32, max: u32) -> Self {
        let number = Self::number(name, value.into(), min.into(), max.into());
        Self { integer: true, ..number.step(1.0) }
    }

    /// One of several texts; the first is the default.
    pub fn choice(name: &str, choices: &[&str]) -> Self {
        let first = choices.first().copied().unwrap_or_default();
        let choices = choices.iter().map(|&choice| choice.into()).collect();
        Self { choices, ..Self::new(name, first) }
    }

    /// Sets the caption.
    pub fn label(self, label: &str) -> Self {
        Self { label: Some(label.to_owned()), ..self }
    }

    /// Says what the value does.
    pub fn about(self, about: &str) -> Self {
        Self { about: Some(about.to_owned()), ..self }
    }

    /// Sets the unit.
    pub fn unit(self, unit: &str) -> Self {
        Self { unit: Some(unit.to_owned()), ..self }
    }

    /// Sets the slider's step.
    pub fn step(self, step: f64) -> Self {
        Self { step: Some(step), ..self }
    }

    /// Puts the control in a folded section.
    pub fn group(self, group: &str) -> Self {
        Self { group: Some(group.to_owned()), ..self }
    }

    /// Makes a change of value open a new run.
    pub fn structural(self) -> Self {
        Self { structural: true, ..self }
    }

    /// Refuses a value that this input cannot take.
    pub fn check(&self, value: &Value) -> Result {
        let allowed = match (&self.value, value) {
            _ if !self.choices.is_empty() => self.choices.contains(value),
            (Value::Number(_), Value::Number(number)) => self.allows(*number),
            (Value::Bool(_), Value::Bool(_)) | (Value::Text(_), Value::Text(_)) => true,
            _ => false,
        };
        if allowed {
            return Ok(());
        }
        let given = match value {
            Value::Text(text) => format!("\"{text}\""),
            other => other.to_string(),
        };
        Err(Error::bad_value(format!("{} must be {}, not {given}", self.name, self.expectation())))
    }

    /// Whether it takes this text, which is not empty, just as it stands.
    pub fn takes_text(&self, text: &str) -> bool {
        let is_free = self.choices.is_empty() && matches!(self.value, Value::Text(_));
        !text.is_empty() && (is_free || self.choices.iter().any(|choice| choice.text() == text))
    }

    /// Reads a value as it is typed on a command line or in a link.
    pub fn parse(&self, text: &str) -> Result<Value> {
        let choice = self.choices.iter().find(|choice| choice.to_string() == text);
        let value = choice.cloned().or_else(|| match self.value {
            Value::Bool(_) => text.trim().to_ascii_lowercase().parse().ok().map(Value::Bool),
            Value::Number(_) => text.trim().parse().ok().map(Value::Number),
            Value::Text(_) => None,
        });
        let value = value.unwrap_or_else(|| text.into());
        self.check(&value)?;
        Ok(value)
    }

    fn allows(&self, number: f64) -> bool {
        number.is_finite()
            && self.min.is_none_or(|min| number >= min)
            && self.max.is_none_or(|max| number <= max)
            && (!self.integer || number.fract() == 0.0)
    }

    pub(crate) fn expectation(&self) -> String {
        if !self.choices.is_empty() {
            let choices: Vec<String> = self.choices.iter().map(Value::to_string).collect();
            return format!("one of {}", choices.join(", "));
        }
        let number = if self.integer { "a whole number" } else { "a number" };
        match (&self.value, self.min, self.max) {
            (Value::Bool(_), ..) => "true or false".to_owned(),
            (Value::Text(_), ..) => "a text".to_owned(),
            (_, Some(min), Some(max)) => format!("{number} from {min} to {max}"),
            (_, Some(min), None) => format!("{number} of at least {min}"),
            (_, None, Some(max)) => format!("{number} of at most {max}"),
            (_, None, None) => number.to_owned(),
        }
    }
}

/// The input called `name`. `what` says what it is in the error, such as "parameter".
pub fn find<'a>(inputs: &'a [Input], what: &str, name: &str) -> Result<&'a Input> {
    let names = inputs.iter().map(|input| input.name.as_str());
    let found = inputs.iter().find(|input| input.name == name);
    found.ok_or_else(|| Error::unknown(what, name, names))
}

/// Checks `given` against `inputs` and adds the defaults of those not given.
pub fn complete(inputs: &[Input], what: &str, given: &Values) -> Result<Values> {
    let mut values = Values::new();
    for input in inputs {
        values.insert(input.name.clone(), input.value.clone());
    }
    for (name, value) in given {
        find(inputs, what, name)?.check(value)?;
        values.insert(name.clone(), value.clone());
    }
    Ok(values)
}
