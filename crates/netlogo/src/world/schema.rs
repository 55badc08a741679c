//! The variables and breeds that a model declares, and the field that each variable has.

use super::fields::{BuiltIn, Setting, link, patch, turtle};
use crate::values::{Kind, Types};

#[derive(Clone, Debug)]
pub struct Breed {
    pub plural: String,
    pub singular: String,
    /// Whether its links are directed. For plain `links` the first one that is made decides.
    pub directed: Option<bool>,
    /// Its own variables, as places in [`Family::variables`].
    pub owns: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub field: usize,
    pub types: Types,
    pub setting: Setting,
    pub is_built_in: bool,
    /// The breeds that have it, or none if all do.
    pub owners: Vec<usize>,
}

/// What turtles, patches or links have.
#[derive(Clone, Debug)]
pub struct Family {
    /// In the order in which they are exported.
    pub variables: Vec<Variable>,
    /// The first is that of agents with no breed.
    pub breeds: Vec<Breed>,
    /// The first field that depends on the breed.
    pub first_breed_field: usize,
    /// The number of fields.
    pub width: usize,
}

impl Family {
    fn new(kind: Kind, built_in: &[BuiltIn], width: usize) -> Self {
        let variables = built_in.iter().map(|&BuiltIn { name, field, types, setting }| Variable {
            name: name.to_owned(),
            field,
            types,
            setting,
            is_built_in: true,
            owners: Vec::new(),
        });
        let (plural, singular) = (kind.plural().to_owned(), kind.name().to_owned());
        let breeds = vec![Breed { plural, singular, directed: None, owns: Vec::new() }];
        Self { variables: variables.collect(), breeds, first_breed_field: width, width }
    }

    /// Adds a variable that all breeds have. These come before any breed's own.
    pub fn add_variable(&mut self, name: &str) {
        self.push(name, self.width, Vec::new());
        self.first_breed_field = self.width;
    }

    /// Adds a variable of some breeds. It shares its field with those of other breeds.
    pub fn add_breed_variable(&mut self, name: &str, owners: Vec<usize>) {
        let siblings = owners.iter().flat_map(|&breed| &self.breeds[breed].owns);
        let after = siblings.map(|&sibling| self.variables[sibling].field + 1).max();
        for &breed in &owners {
            self.breeds[breed].owns.push(self.variables.len());
        }
        self.push(name, after.unwrap_or(self.first_breed_field), owners);
    }

    fn push(&mut self, name: &str, field: usize, owners: Vec<usize>) {
        let name = name.to_owned();
        self.variables.push(Variable {
            name,
            field,
            types: Types::ANY,
            setting: Setting::Free,
            is_built_in: false,
            owners,
        });
        self.width = self.width.max(field + 1);
    }

    /// The variables that an agent of this breed has.
    pub fn variables_of(&self, breed: usize) -> impl Iterator<Item = &Variable> {
        self.variables.iter().filter(move |variable| variable.belongs_to(breed))
    }
}

impl Variable {
    pub fn belongs_to(&self, breed: usize) -> bool {
        self.owners.is_empty() || self.owners.contains(&breed)
    }
}

#[derive(Clone, Debug)]
pub struct Schema {
    /// Those of the interface come first.
    pub globals: Vec<String>,
    pub interface_globals: usize,
    families: [Family; 3],
}

impl Schema {
    pub fn new(interface_globals: Vec<String>) -> Self {
        let families = [
            Family::new(Kind::Turtle, &turtle::BUILT_IN, turtle::FIRST_OWN),
            Family::new(Kind::Patch, &patch::BUILT_IN, patch::FIRST_OWN),
            Family::new(Kind::Link, &link::BUILT_IN, link::FIRST_OWN),
        ];
        Self { interface_globals: interface_globals.len(), globals: interface_globals, families }
    }

    #[inline]
    pub fn family(&self, kind: Kind) -> &Family {
        &self.families[kind as usize - 1]
    }

    pub fn family_mut(&mut self, kind: Kind) -> &mut Family {
        &mut self.families[kind as usize - 1]
    }

    pub fn breed(&self, kind: Kind, breed: usize) -> &Breed {
        &self.family(kind).breeds[breed]
    }
}
