//! What a model is made from, which a saved session also holds.

use crate::files::{self, Folder};
use formicary::{Error, Result};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

/// A model's file, the files beside it, and how it is to be run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Sources {
    /// The name of its file, for errors and its title. It never changes a run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The content of its file.
    pub text: String,
    /// The commands that begin a run, if not those of the model's own button.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub setup: Option<String>,
    /// The commands of a tick, if not those of the model's own button.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub go: Option<String>,
    /// Reporters that are measures, besides the model's monitors.
    pub reports: Vec<String>,
    /// The NetLogo whose random stream is drawn, 6 or 7, if not the one that saved the file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub netlogo: Option<u32>,
    /// The name of one of its BehaviorSpace experiments, whose code, metrics and variables it takes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub experiment: Option<String>,
    /// The files that it includes and reads, by their paths from its own. A path with no content
    /// is known not to exist.
    pub files: BTreeMap<String, Option<ByteBuf>>,
}

impl Sources {
    /// A model that needs no other file, and runs by its own buttons.
    pub fn new(text: &str) -> Self {
        Self { text: text.to_owned(), ..Self::default() }
    }

    /// Adds a file.
    pub fn with_file(mut self, path: &str, content: impl Into<Vec<u8>>) -> Self {
        self.files.insert(path.to_owned(), Some(ByteBuf::from(content)));
        self
    }
}

/// The files that were given, and those that have since been read from a folder. That is asked for
/// each path once, so a replay reads what the run did even if the file has changed.
pub struct KnownFiles {
    known: RefCell<BTreeMap<String, Option<Rc<[u8]>>>>,
    others: Option<Rc<dyn Folder>>,
}

impl KnownFiles {
    pub fn new(
        given: BTreeMap<String, Option<ByteBuf>>,
        others: Option<Rc<dyn Folder>>,
    ) -> Result<Self> {
        let mut known = BTreeMap::new();
        for (name, content) in given {
            let path = files::resolve("", &name);
            if !files::is_inside(&path) {
                return Err(Error::bad_value(format!(
                    "a model cannot read the file \"{name}\": name it by its path within the \
                     model's folder"
                )));
            }
            if known.insert(path, content.map(|bytes| bytes.into_vec().into())).is_some() {
                return Err(Error::bad_value(format!("the file \"{name}\" is given twice")));
            }
        }
        Ok(Self { known: RefCell::new(known), others })
    }

    pub fn all(&self) -> BTreeMap<String, Option<ByteBuf>> {
        let copy = |content: &Option<Rc<[u8]>>| content.as_deref().map(ByteBuf::from);
        self.known.borrow().iter().map(|(path, content)| (path.clone(), copy(content))).collect()
    }

    /// Those that exist.
    pub fn present(&self) -> Vec<(String, Rc<[u8]>)> {
        let known = self.known.borrow();
        known.iter().filter_map(|(path, content)| Some((path.clone(), content.clone()?))).collect()
    }
}

impl Folder for KnownFiles {
    fn read(&self, path: &str) -> Option<Rc<[u8]>> {
        if let Some(content) = self.known.borrow().get(path) {
            return content.clone();
        }
        let content = self.others.as_ref()?.read(path);
        self.known.borrow_mut().insert(path.to_owned(), content.clone());
        content
    }

    fn take_failures(&self) -> Vec<String> {
        self.others.iter().flat_map(|others| others.take_failures()).collect()
    }
}
