//! The kinds and the shapes of turtles.

/// The shapes that the page can draw.
pub const SHAPES: [&str; 12] = [
    "arrow", "circle", "square", "triangle", "diamond", "star", "ant", "bird", "sheep", "wolf",
    "person", "bug",
];

/// A turtle's shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape(pub(crate) u8);

impl Shape {
    /// The shape of a turtle that has not been given one yet.
    pub const UNSET: Self = Self(0);

    /// The number that the shape column holds.
    pub fn code(self) -> u8 {
        self.0
    }
}

/// A kind of turtle, such as wolves or sheep.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Kind(pub u8);

/// A set of kinds, one bit each, that narrows a query.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kinds(pub u32);

impl Kinds {
    /// Turtles of every kind.
    pub const ALL: Self = Self(u32::MAX);

    #[inline(always)]
    pub(crate) fn contains(self, kind: u8) -> bool {
        self.0 >> (kind % 32) & 1 == 1
    }

    /// Its kind, if it has exactly one.
    #[inline(always)]
    pub(crate) fn only(self) -> Option<u8> {
        self.0.is_power_of_two().then(|| self.0.trailing_zeros() as u8)
    }
}

impl From<Kind> for Kinds {
    fn from(kind: Kind) -> Self {
        Self(1 << (kind.0 % 32))
    }
}
