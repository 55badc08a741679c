//! What a model prints.

use serde::{Deserialize, Serialize};

/// Past this many bytes, the older half of a text goes.
const MOST_BYTES: usize = 4 << 20;
const MOST_WARNINGS: usize = 20;
const TOO_MUCH_PRINTED: &str = "the model printed more than 4 MiB in one tick or command, and the \
    start of that is left out; use file-print for so much";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Output {
    /// The text of the model's output area.
    pub area: String,
    /// What `print` and the like have written since it was last taken.
    #[serde(skip)]
    pub console: String,
    #[serde(skip)]
    warnings: Vec<Warning>,
}

/// Each topic has a limit of its own, so that a flood on one hides no warning on another.
#[derive(Clone, Debug, PartialEq)]
pub enum Topic {
    Run,
    /// What the model says to a user who is not there.
    Messages,
    /// One piece of a plot's code, by its name. Only its first error is told.
    PlotCode(String),
}

#[derive(Clone, Debug)]
struct Warning {
    topic: Topic,
    text: String,
    is_told: bool,
}

pub fn append(text: &mut String, more: &str) {
    text.push_str(more);
    if text.len() > MOST_BYTES {
        let kept = (text.len() - MOST_BYTES / 2..).find(|&at| text.is_char_boundary(at));
        text.drain(..kept.unwrap_or(0));
    }
}

impl Output {
    pub fn print(&mut self, text: &str) {
        if self.console.len() + text.len() > MOST_BYTES {
            self.warn(TOO_MUCH_PRINTED.to_owned());
        }
        append(&mut self.console, text);
    }

    /// Tells the user something once, without stopping the run.
    pub fn warn(&mut self, text: String) {
        self.warn_about(Topic::Run, text);
    }

    pub fn warn_about(&mut self, topic: Topic, text: String) {
        if self.warnings.iter().any(|own| own.text == text) {
            return;
        }
        let count = self.warnings.iter().filter(|own| own.topic == topic).count();
        let text = match (&topic, count) {
            (Topic::PlotCode(_), 1..) => return,
            (_, ..MOST_WARNINGS) => text,
            (Topic::Run, MOST_WARNINGS) => "further warnings are left out".to_owned(),
            (_, MOST_WARNINGS) => "the model's further messages are left out".to_owned(),
            _ => return,
        };
        self.warnings.push(Warning { topic, text, is_told: false });
    }

    /// Those that have not been told yet.
    pub fn take_warnings(&mut self) -> Vec<String> {
        let mut texts = Vec::new();
        for warning in self.warnings.iter_mut().filter(|own| !own.is_told) {
            warning.is_told = true;
            texts.push(warning.text.clone());
        }
        texts
    }
}
