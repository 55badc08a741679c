//! What each area, register and operation is in WebAssembly.

use crate::code::{Area, Binary, Register, Unary};
use crate::machine::layout;
use crate::values::{Batch, Value};
use wasm_encoder::InstructionSink;

pub fn area_offset(area: Area) -> usize {
    match area {
        Area::Globals => layout::GLOBALS,
        Area::Turtles => layout::TURTLES,
        Area::Patches => layout::PATCHES,
        Area::Column(field) => layout::COLUMNS + usize::from(field) * size_of::<usize>(),
        Area::Links => layout::LINKS,
        Area::Work => layout::WORK,
        Area::Turns => layout::TURNS,
    }
}

pub fn register_offset(register: Register) -> usize {
    match register {
        Register::WorkTop => layout::WORK_TOP,
        Register::CollectionIsDue => layout::COLLECTION_IS_DUE,
        Register::Stream => layout::STREAM,
        Register::Signal => layout::SIGNAL,
        Register::PatchCount => layout::PATCH_COUNT,
        Register::WorkLimit => layout::WORK_LIMIT,
        Register::Ties => layout::TIES,
        Register::NextWord => layout::NEXT_WORD,
        Register::TurnTop => layout::TURN_TOP,
        Register::TurnLimit => layout::TURN_LIMIT,
        Register::Resumes => layout::RESUMES,
    }
}

pub fn unary(code: &mut InstructionSink, operation: Unary) {
    match operation {
        Unary::AsNumber => code.f64_reinterpret_i64(),
        Unary::FromNumber => code.i64_reinterpret_f64(),
        Unary::AsInt => code.i32_wrap_i64(),
        Unary::FromInt => code.i64_extend_i32_u(),
        Unary::High => code.i64_const(32).i64_shr_u().i32_wrap_i64(),
        Unary::AsBatch => code.i64_extend_i32_u().i64_const(Batch::items(0).0.0 as i64).i64_or(),
        Unary::FromTruth => code.i64_extend_i32_u().i64_const(Value::FALSE.0 as i64).i64_or(),
        Unary::IsBoolean => code.i64_const(1).i64_or().i64_const(Value::TRUE.0 as i64).i64_eq(),
        Unary::Tag => code.i64_const(48).i64_shr_u().i32_wrap_i64(),
        Unary::IntToNumber => code.f64_convert_i32_s(),
        Unary::Not => code.i32_eqz(),
        Unary::LeadingZeros => code.i32_clz(),
        Unary::Negate => code.f64_neg(),
        Unary::Abs => code.f64_abs(),
        Unary::Floor => code.f64_floor(),
        Unary::Ceiling => code.f64_ceil(),
        Unary::Truncate => code.f64_trunc(),
        Unary::SquareRoot => code.f64_sqrt(),
    };
}

pub fn binary(code: &mut InstructionSink, operation: Binary) {
    match operation {
        Binary::Add => code.f64_add(),
        Binary::Subtract => code.f64_sub(),
        Binary::Multiply => code.f64_mul(),
        Binary::Divide => code.f64_div(),
        Binary::Equal => code.f64_eq(),
        Binary::Unequal => code.f64_ne(),
        Binary::Less => code.f64_lt(),
        Binary::AtMost => code.f64_le(),
        Binary::Greater => code.f64_gt(),
        Binary::AtLeast => code.f64_ge(),
        Binary::Same => code.i64_eq(),
        Binary::Below => code.i64_lt_u(),
        Binary::IntAdd => code.i32_add(),
        Binary::IntSubtract => code.i32_sub(),
        Binary::IntRemainder => code.i32_rem_u(),
        Binary::IntMultiply => code.i32_mul(),
        Binary::IntAnd => code.i32_and(),
        Binary::IntOr => code.i32_or(),
        Binary::IntXor => code.i32_xor(),
        Binary::IntShiftRight => code.i32_shr_u(),
        Binary::IntEqual => code.i32_eq(),
        Binary::IntLess => code.i32_lt_s(),
    };
}
