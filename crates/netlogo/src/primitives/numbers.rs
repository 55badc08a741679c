//! Mathematics. Angles are in degrees.

use super::{Primitive, precedence};
use crate::fault::{Outcome, fail};
use crate::machine::Machine;
use crate::rounding;
use crate::syntax::tokens::LARGEST_EXACT;
use crate::world::compass::{heading_of, normal_heading, subtract_headings};
use crate::world::space::{Point, remainder};
use formicary_java::math::{self, to_degrees, to_radians};

pub fn table() -> Vec<Primitive> {
    vec![
        Primitive::new("^", |_: &mut Machine, base: f64, power: f64| math::pow(base, power))
            .infix(precedence::POWER),
        Primitive::new("sqrt", sqrt),
        Primitive::new("exp", |_: &mut Machine, power: f64| math::exp(power)),
        Primitive::new("ln", ln),
        Primitive::new("log", log),
        Primitive::new("sin", |machine: &mut Machine, angle: f64| {
            machine.world.compass.sine_and_cosine(angle).x
        }),
        Primitive::new("cos", |machine: &mut Machine, angle: f64| {
            machine.world.compass.sine_and_cosine(angle).y
        }),
        Primitive::new("tan", tan),
        Primitive::new("asin", |_: &mut Machine, sine: f64| to_degrees(math::asin(sine))),
        Primitive::new("acos", |_: &mut Machine, cosine: f64| to_degrees(math::acos(cosine))),
        Primitive::new("atan", atan),
        Primitive::new("subtract-headings", |_: &mut Machine, to: f64, from: f64| {
            subtract_headings(to, from)
        }),
        Primitive::new("int", int),
        Primitive::new("round", round),
        Primitive::new("precision", precision),
        Primitive::new("remainder", rest),
    ]
}

fn sqrt(_: &mut Machine, number: f64) -> Outcome<f64> {
    if number < 0.0 {
        fail(format!("{number} is negative, and has no square root"))
    } else {
        Ok(number.sqrt())
    }
}

fn ln(_: &mut Machine, number: f64) -> Outcome<f64> {
    if number > 0.0 { Ok(math::ln(number)) } else { fail(format!("{number} has no logarithm")) }
}

fn log(machine: &mut Machine, number: f64, base: f64) -> Outcome<f64> {
    Ok(ln(machine, number)? / ln(machine, base)?)
}

fn tan(_: &mut Machine, angle: f64) -> f64 {
    match remainder(angle, 180.0).abs() {
        0.0 => 0.0,
        90.0 => f64::INFINITY,
        _ => math::tan(to_radians(angle)),
    }
}

fn atan(_: &mut Machine, east: f64, north: f64) -> Outcome<f64> {
    match (east, north) {
        (0.0, 0.0) => fail("there is no heading for 0 0"),
        (0.0, _) | (_, 0.0) => Ok(heading_of(Point { x: east, y: north })),
        _ => Ok(normal_heading(to_degrees(math::atan2(east, north)) + 360.0)),
    }
}

#[inline]
pub fn int(_: &mut Machine, number: f64) -> Outcome<f64> {
    if number.abs() > LARGEST_EXACT {
        return fail(format!("{number:e} is too large to be used as a whole number"));
    }
    // Adding zero turns -0 into 0.
    Ok(number.trunc() + 0.0)
}

fn round(machine: &mut Machine, number: f64) -> f64 {
    rounding::to_places(machine.random.stream, number, 0)
}

fn precision(machine: &mut Machine, number: f64, places: i32) -> f64 {
    rounding::to_places(machine.random.stream, number, places)
}

fn rest(_: &mut Machine, number: f64, divisor: f64) -> Outcome<f64> {
    match (number as i32, divisor as i32) {
        _ if divisor == 0.0 => fail("cannot divide by zero"),
        (whole @ 1.., by @ 1..) if f64::from(whole) == number && f64::from(by) == divisor => {
            Ok((whole % by).into())
        }
        _ => Ok(remainder(number, divisor.abs())),
    }
}
