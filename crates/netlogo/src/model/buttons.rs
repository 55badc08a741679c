//! A model's buttons by name, and the interventions through which its user acts.

use super::commands::{Commands, kind_of};
use super::naming::unused_name;
use crate::program::{Program, Snippet};
use crate::syntax::tree::Role;
use crate::syntax::usage::Usage;
use formicary::{Error, Input, Result, Tool};
use formicary_netlogo_file::{ModelFile, WidgetKind};
use serde::Serialize;
use std::collections::BTreeSet;

/// What `hold` calls the go code, whether or not that has a button.
pub const RUN: &str = "Run";
/// Set-up code may begin with this, and still be a button's.
const STARTUP: &str = "startup ";

/// Which of the clock's buttons does the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Part {
    Reset,
    Run,
    Step,
}

pub struct Button {
    /// What the log calls it: its caption, with a number if an earlier button has the same.
    pub name: String,
    pub snippet: Snippet,
    /// Or why its code does not compile.
    pub usage: Result<Usage>,
    pub is_forever: bool,
    pub part: Option<Part>,
}

impl Button {
    pub fn reads_mouse(&self) -> bool {
        self.usage.as_ref().is_ok_and(|usage| usage.reads_mouse)
    }

    /// Whether it only reacts to the mouse, as one for drawing does, and so needs no clock.
    pub fn follows_mouse(&self) -> bool {
        self.usage.as_ref().is_ok_and(|usage| usage.reads_mouse && !usage.ticks)
    }

    fn is_for(&self, tool: &str) -> bool {
        self.is_forever == (tool == "hold") && self.part != Some(Part::Run)
    }
}

/// In the order of the model's file.
pub struct ButtonList(pub Vec<Button>);

impl ButtonList {
    pub fn new(
        file: &ModelFile,
        program: &Program,
        setup: Option<&Commands>,
        go: Option<&Commands>,
    ) -> Self {
        let mut names = BTreeSet::from([RUN.to_owned()]);
        let mut all = Vec::new();
        for widget in &file.widgets {
            let WidgetKind::Button(button) = &widget.kind else { continue };
            let code = button.code.as_ref().map_or("", |code| code.text.trim());
            let caption = shortened(button.label.as_deref().unwrap_or(code));
            let name = unused_name(&caption, &mut names);
            let called = format!("the button \"{name}\"");
            let snippet = Snippet::new(&called, code, Role::TopLevel, kind_of(button.agent));
            let part = match (button.forever, runs(&snippet, go), runs(&snippet, setup)) {
                (true, true, _) => Some(Part::Run),
                (false, true, _) => Some(Part::Step),
                (false, _, true) => Some(Part::Reset),
                _ => None,
            };
            let usage = program.usage(&snippet).map_err(Error::from);
            all.push(Button { name, snippet, usage, is_forever: button.forever, part });
        }
        Self(all)
    }

    pub fn named(&self, name: &str) -> Result<&Button> {
        let names = self.0.iter().map(|button| button.name.as_str());
        let found = self.0.iter().find(|button| button.name == name);
        found.ok_or_else(|| Error::unknown("button", name, names))
    }

    /// That of all buttons but the clock's own.
    pub fn other_usage(&self) -> Usage {
        let mut usage = Usage::default();
        let others = self.0.iter().filter(|button| button.part.is_none());
        others.flat_map(|button| &button.usage).for_each(|own| usage.add(own));
        usage
    }

    /// The tools that mean something to a model whose code, taken together, has this usage.
    pub fn tools(&self, usage: &Usage) -> Vec<Tool> {
        let names = |tool| -> Vec<&str> {
            self.0.iter().filter(|own| own.is_for(tool)).map(|own| own.name.as_str()).collect()
        };
        let (once, forever) = (names("press"), names("hold"));
        let command = Tool::new("command", "Run a command")
            .about("Has the observer run NetLogo commands, which draw from the model's generator.")
            .arg(Input::new("code", "").label("Commands"));
        let press = Tool::new("press", "Press a button")
            .about("Runs the code of one of the model's buttons, once.")
            .arg(Input::choice("button", &once).label("Button"));
        let hold = Tool::new("hold", "Hold a forever button")
            .about("A button that is down runs its code in every tick, after the go code.")
            .arg(Input::choice("button", &[&forever[..], &[RUN]].concat()).label("Button"))
            .arg(Input::new("down", true).label("Down"));
        let mouse = Tool::new("mouse", "Move the mouse")
            .about("Sets what mouse-xcor, mouse-ycor, mouse-down? and mouse-inside? report.")
            .arg(Input::new("x", 0.0))
            .arg(Input::new("y", 0.0))
            .arg(Input::new("down", false).label("Down"))
            .arg(Input::new("inside", true).label("Inside the view"));
        let answer = Tool::new("answer", "Answer a question")
            .about("Gives the answer to the next question that the model asks.")
            .arg(Input::new("value", "").label("Answer"));
        let offers = [
            (command, true),
            (press, !once.is_empty()),
            (hold, !forever.is_empty()),
            (mouse, usage.reads_mouse),
            (answer, usage.asks_user),
        ];
        offers.into_iter().filter_map(|(tool, is_useful)| is_useful.then_some(tool)).collect()
    }
}

fn runs(button: &Snippet, commands: Option<&Commands>) -> bool {
    commands.is_some_and(|Commands { snippet, .. }| {
        let code = snippet.text.strip_prefix(STARTUP).unwrap_or(&snippet.text).trim();
        button.kind == snippet.kind && !code.is_empty() && code.eq_ignore_ascii_case(&button.text)
    })
}

/// A caption on one line, and short enough for a log.
fn shortened(caption: &str) -> String {
    const MOST_LETTERS: usize = 60;
    let words = caption.split_whitespace().collect::<Vec<_>>().join(" ");
    words.chars().take(MOST_LETTERS).collect()
}
