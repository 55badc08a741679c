//! The operations. Like WebAssembly's, they work on a stack, and jump only out of blocks or back to
//! the start of loops. No operand passes into or out of a block.

use crate::primitives::Entry;
use crate::values::Value;

/// How a local or an operand is held. A truth value is an `Int` that is 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repr {
    Value,
    Number,
    Int,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Local(pub u32);

impl Local {
    /// The agent that the function was called for.
    pub const SELF: Self = Self(0);
    /// The agent that asked that one.
    pub const MYSELF: Self = Self(1);
    /// Where in the source the last failed call was.
    pub const SITE: Self = Self(2);
    pub const FIRST_REPRS: [Repr; 3] = [Repr::Value, Repr::Value, Repr::Int];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label(pub u32);

/// An array of the machine's values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Area {
    Globals,
    Turtles,
    Patches,
    /// Those of `Patches` from one of the [first](crate::world::patches::LISTED_COLUMNS) columns on.
    Column(u8),
    Links,
    Work,
    /// The stack of the agent whose turn it is.
    Turns,
}

/// One of the machine's whole numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Register {
    WorkTop,
    WorkLimit,
    CollectionIsDue,
    Signal,
    PatchCount,
    /// The number of tied links.
    Ties,
    /// The place of the generator's next word.
    NextWord,
    /// The generator's [`Stream`](crate::random::Stream).
    Stream,
    TurnTop,
    TurnLimit,
    /// The entry at which the function that is being entered is to go on, or 0 for a new call.
    Resumes,
}

/// Who makes a call, and where to go if it fails.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    pub me: Local,
    pub myself: Local,
    pub at: u32,
    pub catch: Label,
}

#[derive(Clone, Copy, Debug)]
pub enum Op {
    Value(Value),
    Number(f64),
    Int(i32),
    /// One of the function's strings or lists.
    Constant(u32),
    Get(Local),
    Set(Local),
    /// Sets a local, and leaves the operand.
    Tee(Local),
    Drop,
    Unary(Unary),
    Binary(Binary),
    /// Takes two operands and a truth value, and leaves the first if that is true, or the second.
    Select,
    /// Turns a place in an area into what `Load` and `Store` take.
    Address(Area),
    /// Reads the value some places after an address.
    Load(Area, u32),
    /// Takes an address and then a value.
    Store(Area, u32),
    Read(Register),
    Write(Register),
    /// Reads the random word that is some places after the next.
    Word(u32),
    /// Reads a slot of the frame.
    Slot(u32),
    /// Copies a local to a slot of the frame, where the collector sees it.
    Keep(Local, u32),
    /// Puts a local in a slot of the next frame.
    Pass(Local, u32),
    /// Calls a function of the runtime, which takes values and gives one.
    Runtime(Entry, Site),
    /// Calls a function of the runtime that always fails.
    Fail(Entry, Site),
    /// Calls a procedure of the model or, given none, the function whose number is the operand.
    Call {
        procedure: Option<u32>,
        site: Site,
        takes_turns: bool,
    },
    Block(Label),
    Loop(Label),
    /// Says that the `If` or `JumpIf` after it is seldom true, which helps a browser's compiler.
    Seldom,
    If,
    Else,
    End,
    Jump(Label),
    JumpIf(Label),
    /// Takes the `Int`th of the jumps that follow it, of which there are so many.
    Switch(u32),
    Return,
    /// Whether this is the function's [version that takes turns](super::turns).
    TakesTurns,
    /// In that version, ends the agent's turn.
    EndTurn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    /// A value's bits as a number, which is NaN if the value is not one.
    AsNumber,
    FromNumber,
    /// The low half of a value.
    AsInt,
    High,
    FromInt,
    /// The batch of a list's items that starts at a place.
    AsBatch,
    FromTruth,
    /// Whether a value is `true` or `false`.
    IsBoolean,
    /// The top 16 bits of a value.
    Tag,
    IntToNumber,
    Not,
    LeadingZeros,
    Negate,
    Abs,
    Floor,
    Ceiling,
    Truncate,
    SquareRoot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    /// Whether two values have the same bits.
    Same,
    /// Whether one value's bits are less than another's. Positive numbers are in the order of theirs.
    Below,
    IntAdd,
    IntSubtract,
    IntMultiply,
    IntRemainder,
    IntAnd,
    IntOr,
    IntXor,
    IntShiftRight,
    IntEqual,
    IntLess,
}
