//! Converting between colour numbers, RGB and HSB.

use super::{Of, Primitive};
use crate::color;
use crate::fault::Outcome;
use crate::machine::Machine;
use crate::rounding;
use crate::values::{Types, Value};
use formicary_java::color::{hsb_to_rgb, rgb_to_hsb};

pub type Color = Of<{ Types::NUMBER.or(Types::LIST).0 }>;

/// The largest hue, saturation and brightness. NetLogo before 5.2 had 255 for each.
const RANGES: [[f32; 3]; 2] = [[360.0, 100.0, 100.0], [255.0; 3]];
pub const NEW: usize = 0;
const OLD: usize = 1;
/// The most that `scale-color` adds to a hue's darkest shade.
pub const LIGHTEST: f64 = 9.9999;

pub fn table() -> Vec<Primitive> {
    vec![
        Primitive::new("scale-color", scale_color),
        Primitive::new("shade-of?", |_: &mut Machine, first: f64, second: f64| {
            color::darkest(first) == color::darkest(second)
        }),
        Primitive::new("wrap-color", |_: &mut Machine, number: f64| color::wrap(number)),
        Primitive::new("base-colors", |_: &mut Machine| {
            numbers((0..color::HUES.len()).map(color::base))
        }),
        Primitive::new("rgb", |_: &mut Machine, red: f64, green: f64, blue: f64| {
            numbers([red, green, blue].map(|part| part.clamp(0.0, 255.0) + 0.0))
        }),
        Primitive::new("approximate-rgb", approximate_rgb),
        Primitive::new("extract-rgb", extract_rgb),
        Primitive::new("hsb", hsb::<NEW>),
        Primitive::new("__hsb-old", hsb::<OLD>),
        Primitive::new("approximate-hsb", approximate_hsb::<NEW>),
        Primitive::new("__approximate-hsb-old", approximate_hsb::<OLD>),
        Primitive::new("extract-hsb", extract_hsb::<NEW>),
        Primitive::new("__extract-hsb-old", extract_hsb::<OLD>),
    ]
}

pub fn numbers(numbers: impl IntoIterator<Item = f64>) -> Vec<Value> {
    numbers.into_iter().map(Value::number).collect()
}

/// With the bounds the other way round, higher numbers are darker.
fn scale_color(_: &mut Machine, hue: f64, number: f64, dark: f64, light: f64) -> f64 {
    let share = match dark > light {
        true if number < light => 1.0,
        true if number > dark => 0.0,
        true => (dark - number) / (dark - light),
        false if number > light => 1.0,
        false if number <= dark => 0.0,
        false => (number - dark) / (light - dark),
    };
    color::darkest(hue) + (share * 10.0).clamp(0.0, LIGHTEST)
}

fn approximate_rgb(_: &mut Machine, red: f64, green: f64, blue: f64) -> f64 {
    color::nearest(color::pack([red, green, blue].map(|part| (part as f32).round() as u8)))
}

fn extract_rgb(machine: &mut Machine, Of(color): Color) -> Outcome<Vec<Value>> {
    Ok(match machine.color(color)?.as_number() {
        Some(number) => numbers(color::rgb(number).map(f64::from)),
        None => machine.heap.list(color).iter().take(3).collect(),
    })
}

pub fn to_rgb<const RANGE: usize>(parts: [f64; 3]) -> [u8; 3] {
    let share = |place: usize| {
        (parts[place] as f32).clamp(0.0, RANGES[RANGE][place]) / RANGES[RANGE][place]
    };
    hsb_to_rgb(share(0), share(1), share(2))
}

fn hsb<const RANGE: usize>(
    _: &mut Machine,
    hue: f64,
    saturation: f64,
    brightness: f64,
) -> Vec<Value> {
    numbers(to_rgb::<RANGE>([hue, saturation, brightness]).map(f64::from))
}

fn approximate_hsb<const RANGE: usize>(
    _: &mut Machine,
    hue: f64,
    saturation: f64,
    brightness: f64,
) -> f64 {
    color::nearest(color::pack(to_rgb::<RANGE>([hue, saturation, brightness])))
}

pub fn extract_hsb<const RANGE: usize>(
    machine: &mut Machine,
    Of(color): Color,
) -> Outcome<Vec<Value>> {
    let [_, rgb @ ..] = color::argb(&machine.heap, machine.color(color)?).to_be_bytes();
    let shares = rgb_to_hsb(rgb);
    let precision = |number, places| rounding::to_places(machine.random.stream, number, places);
    Ok(numbers((0..3).map(|place| {
        let part = precision((shares[place] * RANGES[NEW][place]).into(), 3);
        precision(f64::from(RANGES[RANGE][place] / RANGES[NEW][place]) * part, 3)
    })))
}
