//! The set-up code and the go code, and finding them among a model's buttons.

use crate::program::{Program, Snippet};
use crate::syntax::tree::Role;
use crate::syntax::usage::Usage;
use crate::values::Kind;
use formicary::Result;
use formicary_netlogo_file::{AgentKind, ModelFile, Preview, WidgetKind};

const SETUP_NAME: &str = "the set-up code";
const GO_NAME: &str = "the go code";

/// Commands that have been compiled, with what they can read and change.
pub struct Commands {
    pub snippet: Snippet,
    pub usage: Usage,
}

/// A button that has code.
struct Candidate<'a> {
    /// What it shows, in lower case.
    caption: String,
    code: &'a str,
    kind: Kind,
    is_forever: bool,
}

/// Finds the set-up code and the go code, and keeps what the user should know of its choices.
pub struct Finder<'a> {
    file: &'a ModelFile,
    program: &'a Program,
    all: Vec<Candidate<'a>>,
    pub warnings: Vec<String>,
}

impl<'a> Finder<'a> {
    pub fn new(file: &'a ModelFile, program: &'a Program) -> Self {
        let buttons = file.widgets.iter().filter_map(|widget| {
            let WidgetKind::Button(button) = &widget.kind else { return None };
            let code = button.code.as_ref()?.text.trim();
            let caption = button.label.as_deref().unwrap_or(code).trim().to_lowercase();
            Some(Candidate {
                caption,
                code,
                kind: kind_of(button.agent),
                is_forever: button.forever,
            })
        });
        Self { file, program, all: buttons.collect(), warnings: Vec::new() }
    }

    /// The given code, or else the model's own. A model may have none.
    pub fn setup(&mut self, given: Option<&str>) -> Result<Option<Commands>> {
        let setup = self.find(SETUP_NAME, "setup", given, Self::likely_setups)?;
        if given.is_none() && setup.is_none() {
            let warning = "The model has no set-up button and no procedure called setup, so the \
                run begins with an empty world. Give it set-up code if it needs any.";
            self.warnings.push(warning.to_owned());
        }
        if given.is_none() && self.leaves_out_startup(setup.as_ref()) {
            let warning = "The procedure startup is not run, as in NetLogo's headless runs. If \
                the model needs it, give set-up code that calls it, such as \"startup setup\".";
            self.warnings.push(warning.to_owned());
        }
        Ok(setup)
    }

    /// The given code, or else the model's own. A model may have none.
    pub fn go(&mut self, given: Option<&str>) -> Result<Option<Commands>> {
        self.find(GO_NAME, "go", given, Self::likely_gos)
    }

    /// Takes a button called `usual`, or else that procedure, or else the first `likely` button.
    fn find(
        &mut self,
        name: &str,
        usual: &str,
        given: Option<&str>,
        likely: fn(&Self) -> Vec<&Candidate<'a>>,
    ) -> Result<Option<Commands>> {
        let likely = likely(self);
        let captioned = likely.iter().find(|button| button.caption == usual);
        let calling = || likely.iter().find(|button| button.code.eq_ignore_ascii_case(usual));
        // Where buttons such as setup-cube and setup-cone exist, setup is only what they share.
        let is_shared_part =
            usual == "setup" && likely.first().is_some_and(|first| has_word(first.code, usual));
        let (code, kind) = match (given, captioned.or_else(calling), &likely[..]) {
            (Some(code), ..) => (code, self.runner_of(code)),
            (_, Some(button), _) => (button.code, button.kind),
            (_, _, [only]) if has_word(only.code, usual) => (only.code, only.kind),
            _ if self.program.has_command(usual) && !is_shared_part => (usual, Kind::Observer),
            (_, _, []) => return Ok(None),
            (_, _, [only]) => (only.code, only.kind),
            (_, _, [first, ..]) => {
                let (chosen, caption) = ((first.code, first.kind), &first.caption);
                let warning = format!(
                    "Several buttons could hold {name}, and \"{caption}\" is used. To use \
                     another, give its code."
                );
                self.warnings.push(warning);
                chosen
            }
        };
        self.compile(Snippet::new(name, code, Role::TopLevel, kind)).map(Some)
    }

    /// Given code is the observer's, unless it is that of a button for other agents alone.
    fn runner_of(&self, code: &str) -> Kind {
        let same = self.all.iter().filter(|button| button.code == code.trim());
        same.map(|button| button.kind).min().unwrap_or(Kind::Observer)
    }

    fn compile(&self, snippet: Snippet) -> Result<Commands> {
        Ok(Commands { usage: self.program.usage(&snippet)?, snippet })
    }

    /// With those that the model's preview uses first.
    fn likely_setups(&self) -> Vec<&Candidate<'a>> {
        const WORDS: [&str; 6] = ["setup", "set up", "set-up", "init", "reset", "new"];
        let once = || self.all.iter().filter(|button| !button.is_forever);
        let named = |word: &str| -> Vec<_> {
            let begins = |text: &str| text.to_lowercase().starts_with(word);
            let has_it = |own: &&Candidate| begins(own.code) || begins(&own.caption);
            once().filter(|own| has_it(own) || has_word(&own.caption, word)).collect()
        };
        let found = WORDS.into_iter().map(named).find(|buttons| !buttons.is_empty());
        self.previewed_first(found.unwrap_or_default())
    }

    /// Forever buttons that are not for drawing with the mouse, or else those that take a step.
    fn likely_gos(&self) -> Vec<&Candidate<'a>> {
        let is_go = |own: &Candidate| has_word(&own.caption, "go") || has_word(own.code, "go");
        let needs_no_mouse = |own: &Candidate| {
            let snippet = Snippet::new(GO_NAME, own.code, Role::TopLevel, own.kind);
            self.program.usage(&snippet).map(|usage| !usage.reads_mouse).ok()
        };
        let tests: [&dyn Fn(&Candidate) -> bool; 4] = [
            &|own| own.is_forever && is_go(own),
            &|own| own.is_forever && needs_no_mouse(own) == Some(true),
            &|own| is_go(own),
            // A forever button that does not compile is taken, so that its error is shown.
            &|own| {
                own.is_forever && needs_no_mouse(own).is_none() || has_word(&own.caption, "step")
            },
        ];
        let passing = |test: &dyn Fn(&Candidate) -> bool| -> Vec<_> {
            self.all.iter().filter(|own| test(own)).collect()
        };
        let found = tests.into_iter().map(passing).find(|buttons| !buttons.is_empty());
        self.previewed_first(found.unwrap_or_default())
    }

    fn previewed_first<'b>(&self, mut buttons: Vec<&'b Candidate<'a>>) -> Vec<&'b Candidate<'a>> {
        if let Preview::Custom(preview) = &self.file.preview {
            buttons.sort_by_key(|button| !preview.text.contains(button.code));
        }
        buttons
    }

    /// Whether there is a `startup` that does something which the set-up code does not.
    pub fn leaves_out_startup(&self, setup: Option<&Commands>) -> bool {
        let procedures = &self.program.names.procedures;
        let Some(place) = procedures.iter().position(|own| &*own.name == "startup") else {
            return false;
        };
        let is_called = |place: &usize| setup.is_some_and(|own| own.usage.calls.contains(place));
        let startup = &self.program.usages[place];
        !is_called(&place) && (startup.changes_world || !startup.calls.iter().all(is_called))
    }
}

pub fn kind_of(agent: AgentKind) -> Kind {
    match agent {
        AgentKind::Observer => Kind::Observer,
        AgentKind::Turtle => Kind::Turtle,
        AgentKind::Patch => Kind::Patch,
        AgentKind::Link => Kind::Link,
    }
}

fn has_word(text: &str, word: &str) -> bool {
    text.split(|letter: char| !letter.is_alphanumeric()).any(|own| own.eq_ignore_ascii_case(word))
}
