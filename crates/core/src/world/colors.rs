//! Colours as a model writes them, and as a world numbers them.

use super::World;
use crate::{Color, PatchId, Result, Value};

impl World {
    /// The colour that a CSS string or a palette index stands for. A CSS colour holds until the
    /// next shift unless something uses it, so do not keep one in the model.
    pub fn color_of(&mut self, written: &Value) -> Result<Color> {
        self.colors.color_of(written)
    }

    /// A colour as it was written; `None` if it is unset.
    pub fn color_value(&self, color: Color) -> Option<Value> {
        self.colors.value_of(color)
    }

    /// The colour that patches are configured to start with, and whether the project gave one.
    pub fn configured_patch_color(&mut self) -> Result<(Color, bool)> {
        match &self.config.cell.color {
            Some(written) => Ok((self.colors.color_of(written)?, true)),
            None => Ok((Color::index(0), false)),
        }
    }

    /// The colour that a patch had at the end of its `init`.
    pub fn initial_patch_color(&self, patch: PatchId) -> Color {
        Color(self.patch_color.initial(patch.0))
    }

    /// Forgets the CSS colours that nothing uses, if many have piled up. Returns true if it did,
    /// which changes the codes of the rest.
    pub(crate) fn sweep_colors(&mut self) -> bool {
        let holders = self.space.cells() as usize + self.turtles.table.capacity;
        let due = self.colors.wants_sweep(holders);
        if due {
            self.colors.sweep(self.patch_color.all_values().chain(self.turtles.color.all_values()));
            self.default_look = None;
        }
        due
    }
}
