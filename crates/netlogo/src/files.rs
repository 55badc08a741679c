//! A model's files. It reads only those that it is given. What it writes is kept in the world, so
//! that rewinding takes it back, and reaches a disk only if the user asks for it.

use crate::fault::{Outcome, fail};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::rc::Rc;

/// The most that the files which a model has written may hold together.
const MOST_BYTES: usize = 256 << 20;
const MOST_OPEN: usize = 1000;

/// The files that a model is given.
pub trait Folder {
    /// The file at a path relative to the model's own, with `/` between its parts. The path is
    /// never absolute, and never has `.` or `..` in it.
    fn read(&self, path: &str) -> Option<Rc<[u8]>>;

    /// Why files that may exist could not be read, since this was last asked.
    fn take_failures(&self) -> Vec<String> {
        Vec::new()
    }
}

impl Folder for BTreeMap<String, Rc<[u8]>> {
    fn read(&self, path: &str) -> Option<Rc<[u8]>> {
        self.get(path).cloned()
    }
}

/// A path from `directory` in its plainest form. It may be absolute, or lead out with `..`.
pub fn resolve(directory: &str, path: &str) -> String {
    let path = path.replace('\\', "/");
    let is_absolute = path.starts_with(['/', '~']) || path.get(1..2) == Some(":");
    let joined =
        if is_absolute || directory.is_empty() { path } else { format!("{directory}/{path}") };
    let mut parts: Vec<&str> = Vec::new();
    for part in joined.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    let root = if joined.starts_with('/') { "/" } else { "" };
    format!("{root}{}", parts.join("/"))
}

/// Whether a resolved path is that of something within the model's folder.
pub fn is_inside(path: &str) -> bool {
    let leads_out = path.starts_with(['/', '~'])
        || path.contains(':')
        || path.split('/').any(|own| own == "..");
    !leads_out && !path.is_empty()
}

/// Reads a given file, unless its resolved path leads out of the model's folder.
pub fn read_given(folder: &dyn Folder, path: &str) -> Option<Rc<[u8]>> {
    if is_inside(path) { folder.read(path) } else { None }
}

pub fn text_of(bytes: &[u8]) -> Rc<str> {
    String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').into()
}

pub fn missing(path: &str) -> String {
    format!("there is no file {path} with the model; it can read only files in its own folder")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    /// The first read or write decides.
    Undecided,
    Reading,
    Writing,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OpenFile {
    pub mode: Mode,
    /// The bytes of its text that have been read.
    pub at: usize,
    #[serde(skip)]
    pub text: Option<Rc<str>>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Files {
    pub directory: String,
    /// What the model has made of each file that it has changed: none if it has deleted it.
    pub written: BTreeMap<String, Option<String>>,
    pub open: BTreeMap<String, OpenFile>,
    pub current: Option<String>,
    /// No fewer than the bytes of the written files, once they have been added up. Deleting a file
    /// leaves it as it is.
    #[serde(skip)]
    size_bound: Option<usize>,
}

impl Files {
    pub fn path(&self, path: &str) -> String {
        resolve(&self.directory, path)
    }

    pub fn read(&self, folder: &dyn Folder, path: &str) -> Option<Rc<[u8]>> {
        match self.written.get(path) {
            Some(text) => text.as_ref().map(|text| text.as_bytes().into()),
            None => read_given(folder, path),
        }
    }

    pub fn read_text(&self, folder: &dyn Folder, path: &str) -> Outcome<Rc<str>> {
        let Some(bytes) = self.read(folder, path) else { return fail(missing(path)) };
        Ok(text_of(&bytes))
    }

    pub fn open(&mut self, path: String) -> Outcome {
        if self.open.len() >= MOST_OPEN && !self.open.contains_key(&path) {
            return fail(format!("{MOST_OPEN} files are open; close some with file-close"));
        }
        let fresh = OpenFile { mode: Mode::Undecided, at: 0, text: None };
        self.open.entry(path.clone()).or_insert(fresh);
        self.current = Some(path);
        Ok(())
    }

    /// The path of the current file, which must be free to be used in this mode.
    pub fn current_for(&mut self, mode: Mode) -> Outcome<String> {
        let current = self.current.as_ref().and_then(|path| Some((path, self.open.get_mut(path)?)));
        let Some((path, file)) = current else {
            return fail("no file is open; use file-open first");
        };
        if file.mode != Mode::Undecided && file.mode != mode {
            return fail(format!(
                "{path} cannot be both read and written; close it and open it again"
            ));
        }
        file.mode = mode;
        Ok(path.clone())
    }

    pub fn replace(&mut self, path: String, text: String) -> Outcome {
        let old = self.written.get(&path).and_then(Option::as_ref).map_or(0, String::len);
        self.make_room(text.len(), old)?;
        self.written.insert(path, Some(text));
        Ok(())
    }

    pub fn append(&mut self, folder: &dyn Folder, path: String, more: &str) -> Outcome {
        if !matches!(self.written.get(&path), Some(Some(_))) {
            let given = self.read_text(folder, &path).unwrap_or_default();
            return self.replace(path, format!("{given}{more}"));
        }
        self.make_room(more.len(), 0)?;
        if let Some(Some(text)) = self.written.get_mut(&path) {
            text.push_str(more);
        }
        Ok(())
    }

    /// Counts the bytes that a write adds and those that it replaces, or refuses it.
    fn make_room(&mut self, added: usize, replaced: usize) -> Outcome {
        let after = |size: usize| Some(size - replaced + added).filter(|&size| size <= MOST_BYTES);
        let exact_size = || self.written.values().flatten().map(String::len).sum();
        self.size_bound = self.size_bound.and_then(after).or_else(|| after(exact_size()));
        match self.size_bound {
            Some(_) => Ok(()),
            None => fail("a model can write at most 256 MiB of files; delete some, or write less"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_write_that_would_pass_the_limit_is_refused() {
        let folder = BTreeMap::new();
        let mut files = Files::default();
        // Memory that is never written to costs nothing.
        let nearly_all = String::from_utf8(vec![0; MOST_BYTES - 3]).unwrap();
        files.replace("large".into(), nearly_all).unwrap();
        files.append(&folder, "small".into(), "ab").unwrap();
        assert!(files.append(&folder, "small".into(), "cd").is_err());
        files.append(&folder, "small".into(), "c").unwrap();
        assert_eq!(&*files.read_text(&folder, "small").unwrap(), "abc");
        files.replace("small".into(), "xyz".into()).unwrap();
        files.written.insert("large".into(), None);
        files.append(&folder, "small".into(), "more").unwrap();
    }
}
