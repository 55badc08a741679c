//! What a model's user does: commands, buttons, the mouse and answers. Each is an intervention.

use super::buttons::{Button, RUN};
use super::run::{Resting, Run, round};
use super::{command_of, controls, frame_rate};
use crate::primitives::asking::Mouse;
use crate::program::Snippet;
use crate::workspace::Ending;
use formicary::{Action, Result, Value};
use serde::{Deserialize, Serialize};

/// A forever button that is down, other than the go code's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Held {
    pub name: String,
    resting: Resting,
}

/// How the buttons stand, and what has yet to be seen of the mouse and of answers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Hands {
    /// In the order of their pressing.
    pub held: Vec<Held>,
    /// Whether the ticks are those of held buttons alone.
    pub go_is_up: bool,
    /// Whether the mouse's button has gone down since the last tick.
    is_click_unseen: bool,
    /// A release that waits for a tick, so that the go code misses no click.
    release: Option<Mouse>,
    /// The answers that the set-up code has had, for as long as it lacks another.
    pub setup_answers: Option<Vec<String>>,
}

impl Hands {
    pub fn is_sound(&self) -> bool {
        self.release.as_ref().is_none_or(Mouse::is_sound)
    }
}

impl Run {
    pub(super) fn act(&mut self, action: &Action) -> Result {
        if action.kind == "answer" {
            return self.answer(action.text("value"));
        }
        self.leave_setup()?;
        let (model, name) = (self.model.clone(), action.text("button"));
        let is_on = |arg: &str| action.args.get(arg).is_some_and(Value::is_on);
        match action.kind.as_str() {
            "press" => self.press_by_hand(&model.buttons.named(name)?.snippet),
            "hold" if name == RUN => {
                self.hands.go_is_up = !is_on("down") && self.holds_timed_button();
                Ok(())
            }
            "hold" => self.hold(model.buttons.named(name)?, is_on("down")),
            "mouse" => {
                let (x, y) = (action.number("x"), action.number("y"));
                self.point(Mouse { x, y, down: is_on("down"), inside: is_on("inside") })
            }
            _ => self.press_by_hand(&command_of(action)),
        }
    }

    /// Set-up code that lacks an answer starts again with it, and any other keeps it for later.
    fn answer(&mut self, answer: &str) -> Result {
        match self.hands.setup_answers.take() {
            Some(mut answers) => {
                answers.push(answer.to_owned());
                *self = Self::start(&self.model, self.seed, self.params.clone(), answers)?;
            }
            None => self.workspace.machine.user.answers.push_back(answer.to_owned()),
        }
        Ok(())
    }

    /// A control that these commands set counts as set by the user, as with a button for a preset.
    fn press_by_hand(&mut self, commands: &Snippet) -> Result {
        let before = controls::values(&self.model, &self.workspace.machine);
        self.press(commands)?;
        let after = controls::values(&self.model, &self.workspace.machine);
        let inputs = &self.model.declaration.inputs;
        for (input, (before, after)) in inputs.iter().zip(before.iter().zip(after)) {
            if *before != after && input.check(&after).is_ok() {
                self.params.insert(input.name.clone(), after);
            }
        }
        Ok(())
    }

    fn hold(&mut self, button: &Button, is_down: bool) -> Result {
        self.hands.held.retain(|held| held.name != button.name);
        if is_down {
            self.hands.held.push(Held { name: button.name.clone(), resting: Resting::new() });
        }
        self.run_held(|own| own.follows_mouse() && own.name == button.name)?;
        self.hands.go_is_up &= self.holds_timed_button();
        Ok(())
    }

    fn point(&mut self, mouse: Mouse) -> Result {
        let has_followers = self.held_buttons().any(Button::follows_mouse);
        let go_reads = self.model.go.as_ref().is_some_and(|go| go.usage.reads_mouse);
        let waits_for_tick =
            !has_followers && (go_reads || self.held_buttons().any(Button::reads_mouse));
        let (hands, machine) = (&mut self.hands, &mut self.workspace.machine);
        hands.is_click_unseen |= waits_for_tick && mouse.down && !machine.user.mouse.down;
        hands.release =
            Some(mouse).filter(|_| waits_for_tick && hands.is_click_unseen && !mouse.down);
        if hands.release.is_none() {
            machine.user.mouse = mouse;
        }
        if has_followers {
            machine.clock.wait(1.0 / frame_rate(&self.model.file));
        }
        self.run_held(Button::follows_mouse)
    }

    /// Releases a click that a tick has now seen.
    pub(super) fn finish_click(&mut self) {
        self.hands.is_click_unseen = false;
        if let Some(mouse) = self.hands.release.take() {
            self.workspace.machine.user.mouse = mouse;
        }
    }

    pub(super) fn held_buttons(&self) -> impl Iterator<Item = &Button> {
        self.hands.held.iter().flat_map(|held| self.model.buttons.named(&held.name))
    }

    /// Whether a button is down that needs the clock to run.
    pub(super) fn holds_timed_button(&self) -> bool {
        self.held_buttons().any(|button| !button.follows_mouse())
    }

    /// Runs each of these held buttons once. One that ends by `stop` comes up.
    pub(super) fn run_held(&mut self, is_due: impl Fn(&Button) -> bool) -> Result {
        let model = self.model.clone();
        let mut place = 0;
        while let Some(Held { name, resting }) = self.hands.held.get_mut(place) {
            let ending = match model.buttons.named(name) {
                Ok(button) if !is_due(button) => Ending::Finished,
                Ok(button) => round(&model, &mut self.workspace, &button.snippet, resting)?,
                // A model that has been edited may no longer have the button.
                Err(_) => Ending::Stopped,
            };
            if ending == Ending::Stopped {
                self.hands.held.remove(place);
            } else {
                place += 1;
            }
        }
        Ok(())
    }
}
