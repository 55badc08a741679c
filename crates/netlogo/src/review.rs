//! What an editor asks about code that is being typed: its mistakes, and what its words mean.

use crate::color::HUES;
use crate::files::Folder;
use crate::interface::Interface;
use crate::primitives::{Input, Primitive};
use crate::program::{self, Options};
use crate::syntax::declarations::Outline;
use crate::syntax::names::{Meaning, Names};
use crate::syntax::source::{Checked, Mistake, Source};
use crate::syntax::tokens::{Tokens, fold_case};
use crate::syntax::tree::Role;
use crate::syntax::{contexts, parser};
use crate::values::{Kind, Kinds};
use formicary_netlogo_file::ModelFile;
use serde::Serialize;
use std::collections::BTreeSet;
use std::rc::Rc;

/// Those that are not hues.
const CONSTANTS: [&str; 8] = ["true", "false", "nobody", "e", "pi", "black", "white", "grey"];

/// A model's file while its code is edited. Its code need not compile.
pub struct CodeTab {
    name: String,
    file: ModelFile,
    /// From the last review that got through the declarations.
    names: Option<Names>,
}

/// A mistake, and the word that it is in.
#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct Remark {
    /// The model's file or an included one.
    pub file: String,
    /// Its line in that file, from 1.
    pub line: u32,
    /// Its place in that line, in UTF-16 units from 0.
    pub column: usize,
    /// The word's length, in UTF-16 units.
    pub length: usize,
    /// What is wrong.
    pub message: String,
}

/// The part that a word plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum WordKind {
    /// Such as `to` and `globals`.
    Keyword,
    /// Such as `red`, `true` and a breed.
    Constant,
    /// A global's, a widget's or an agent's.
    Variable,
    /// One of the model's own.
    Procedure,
    /// A primitive that does something.
    Command,
    /// A primitive that gives something.
    Reporter,
}

/// A word that a model's code can use.
#[derive(Debug, Serialize)]
pub struct Word {
    /// In lower case.
    pub name: String,
    /// Its part.
    pub kind: WordKind,
    /// What it takes and gives, and who can use it.
    pub about: String,
}

impl CodeTab {
    /// Reads a model's file, whose name is for remarks.
    pub fn new(name: &str, text: &str) -> formicary::Result<Self> {
        Ok(Self { name: name.to_owned(), file: formicary_netlogo_file::read(text)?, names: None })
    }

    /// The file, with the code that was last reviewed.
    pub fn file(&self) -> &ModelFile {
        &self.file
    }

    /// Checks this code in place of the file's own, with what it includes from `folder`. Gives the
    /// first mistake in the declarations, or else the first of each procedure.
    pub fn review(&mut self, code: &str, folder: Rc<dyn Folder>) -> Vec<Remark> {
        code.clone_into(&mut self.file.code.text);
        let options = Options { name: self.name.clone(), folder, ..Options::default() };
        let declared = Interface::new(&self.name, &self.file)
            .and_then(|(_, controls)| program::declare(&self.file, &options, controls));
        let mistakes = match declared {
            Ok((names, outlines)) => mistakes_in(self.names.insert(names), &outlines),
            Err(mistake) => vec![*mistake],
        };
        mistakes.iter().map(remark).collect()
    }

    /// Checks a line that agents of one kind are to run, named as `observer` or `turtles` is. Gives
    /// whether it is a reporter, and not commands.
    pub fn review_line(&self, line: &str, runners: &str) -> Result<bool, Remark> {
        let Some(names) = &self.names else { return Ok(false) };
        let kind = Kind::ALL.into_iter().find(|kind| kind.plural() == runners);
        let parse = |role| {
            let tokens = Tokens::read(&Source::new("the command", line))?;
            parser::parse_alone(names, &tokens, role, &[])
        };
        let check = || -> Checked<bool> {
            let (definition, reports) = match (parse(Role::TopLevel), parse(Role::Reporter)) {
                (Ok(commands), _) => (commands, false),
                (_, Ok(reporter)) => (reporter, true),
                (Err(one), Err(other)) => {
                    return Err(if starts_a_reporter(names, line) { other } else { one });
                }
            };
            contexts::check(names, &definition, kind.unwrap_or(Kind::Observer).into())?;
            Ok(reports)
        };
        check().map_err(|mistake| remark(&mistake))
    }

    /// Every word that has a meaning, as of the last review that got through the declarations.
    pub fn words(&self) -> Vec<Word> {
        let Some(names) = &self.names else { return Vec::new() };
        let all: BTreeSet<&str> =
            names.all().chain(CONSTANTS).chain(HUES.map(|hue| hue.0)).collect();
        all.into_iter().filter_map(|name| Some(word(names, name, names.find(name)?))).collect()
    }
}

fn mistakes_in(names: &mut Names, outlines: &[Outline]) -> Vec<Mistake> {
    let (mut definitions, mut mistakes) = (Vec::new(), Vec::new());
    for outline in outlines {
        match parser::parse_procedure(names, outline) {
            Ok(definition) => definitions.push(definition),
            Err(mistake) => mistakes.push(*mistake),
        }
    }
    if mistakes.is_empty() {
        mistakes.extend(contexts::settle(names, &definitions).err().map(|own| *own));
    }
    mistakes
}

fn starts_a_reporter(names: &Names, line: &str) -> bool {
    let first = line.split_whitespace().next().unwrap_or_default().trim_start_matches('(');
    match names.find(&fold_case(first)) {
        Some(Meaning::Primitive(primitive, _)) => primitive.result.is_some(),
        Some(Meaning::Procedure(place)) => names.procedures[place].reports,
        Some(Meaning::Keyword) => false,
        Some(_) => true,
        None => !first.starts_with(char::is_alphabetic),
    }
}

fn remark(Mistake { message, position }: &Mistake) -> Remark {
    let before = &position.source.text[..position.at as usize];
    Remark {
        file: position.source.name.clone(),
        line: position.line(),
        column: before.rsplit('\n').next().unwrap_or_default().encode_utf16().count(),
        length: position.word().encode_utf16().count().max(1),
        message: message.clone(),
    }
}

fn word(names: &Names, name: &str, meaning: Meaning) -> Word {
    let (kind, about) = match meaning {
        Meaning::Keyword => (WordKind::Keyword, "A keyword.".to_owned()),
        Meaning::Constant(value) if value.as_breed().is_some() => {
            (WordKind::Constant, "An agentset.".to_owned())
        }
        Meaning::Constant(_) => (WordKind::Constant, "A constant.".to_owned()),
        Meaning::Global(place) if place < names.schema.interface_globals => {
            (WordKind::Variable, "A global variable, which a widget sets.".to_owned())
        }
        Meaning::Global(_) => (WordKind::Variable, "A global variable.".to_owned()),
        Meaning::Own(own) => (WordKind::Variable, format!("A variable{}.", users(own.kinds()))),
        Meaning::Procedure(place) => {
            let own = &names.procedures[place];
            let what = if own.reports { "reporter" } else { "command" };
            let inputs = match own.inputs {
                0 => String::new(),
                1 => " Takes 1 input.".to_owned(),
                count => format!(" Takes {count} inputs."),
            };
            (WordKind::Procedure, format!("This model's {what}{}.{inputs}", users(own.kinds)))
        }
        Meaning::Primitive(primitive, _) => {
            let kind = primitive.result.map_or(WordKind::Command, |_| WordKind::Reporter);
            (kind, about_primitive(primitive))
        }
    };
    Word { name: name.to_owned(), kind, about }
}

fn users(kinds: Kinds) -> String {
    if kinds == Kinds::ANY { String::new() } else { format!(" for {kinds}") }
}

fn about_primitive(primitive: &Primitive) -> String {
    let input = |own: &Input| match own {
        Input::Value(types) | Input::Batch(types) => types.to_string(),
        Input::Rest(types) => format!("{types}, any number of times"),
        Input::Block(types) => format!("[ {types} ]"),
        Input::Commands | Input::Concurrent => "[ commands ]".to_owned(),
        Input::OptionalCommands => "perhaps [ commands ]".to_owned(),
        Input::PatchVariable => "a patch variable".to_owned(),
        Input::LinkVariable => "a link variable".to_owned(),
    };
    let what = match primitive.result {
        Some(_) if primitive.is_infix => "An operator",
        Some(_) => "A reporter",
        None => "A command",
    };
    let inputs: Vec<String> = primitive.inputs.iter().map(input).collect();
    let mut about = format!("{what}{}.", users(primitive.kinds));
    if !inputs.is_empty() {
        about += &format!(" Takes {}.", inputs.join("; then "));
    }
    if let Some(types) = primitive.result {
        about += &format!(" Gives {types}.");
    }
    about
}
