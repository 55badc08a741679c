//! Reading and changing parameters.

use super::World;
use crate::{Result, Value, Values};
use std::cell::Cell;

/// A handle to a parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Param(u32);

impl World {
    /// The handle of the parameter called `name`.
    ///
    /// # Panics
    /// If the project declares no such input, which is a mistake in the model.
    pub fn param(&self, name: &str) -> Param {
        let inputs = &self.project.declaration.inputs;
        let place = inputs.iter().position(|input| input.name == name);
        Param(place.unwrap_or_else(|| panic!("the project has no input \"{name}\"")) as u32)
    }

    /// A parameter's current value.
    #[inline(always)]
    pub fn value(&self, param: Param) -> &Value {
        let (value, was_read) = &self.params[param.0 as usize];
        was_read.set(true);
        value
    }

    /// A numeric parameter's current value.
    #[inline(always)]
    pub fn number(&self, param: Param) -> f64 {
        self.value(param).number()
    }

    /// Every parameter's current value.
    pub fn params(&self) -> Values {
        let names = self.project.declaration.inputs.iter().map(|input| input.name.clone());
        crate::gather(names.zip(self.params.iter().map(|(value, _)| value.clone())))
    }

    pub(crate) fn set_param(&mut self, name: &str, value: &Value) -> Result {
        self.project.declaration.input(name)?.check(value)?;
        let Param(place) = self.param(name);
        self.params[place as usize].0 = value.clone();
        Ok(())
    }

    pub(crate) fn was_read(&self, name: &str) -> &Cell<bool> {
        &self.params[self.param(name).0 as usize].1
    }
}
