//! NetLogo's colour numbers: 14 hues of ten shades each, from 0 up to 140.

use crate::values::{Class, Heap, Value};
use std::sync::LazyLock;

pub const GRAY: f64 = 5.0;
pub const WHITE: f64 = 9.9;
pub const LIMIT: f64 = 140.0;
pub const OPAQUE: u32 = 0xFF00_0000;

/// Each hue's name, and the red, green and blue from which its shades are made.
pub const HUES: [(&str, [i32; 3]); 14] = [
    ("gray", [140, 140, 140]),
    ("red", [215, 48, 39]),
    ("orange", [241, 105, 19]),
    ("brown", [156, 109, 70]),
    ("yellow", [237, 237, 47]),
    ("green", [87, 176, 58]),
    ("lime", [42, 209, 57]),
    ("turquoise", [27, 158, 119]),
    ("cyan", [82, 196, 196]),
    ("sky", [43, 140, 190]),
    ("blue", [50, 92, 168]),
    ("violet", [123, 78, 163]),
    ("magenta", [166, 25, 105]),
    ("pink", [224, 126, 149]),
];

/// The colour of every tenth of a colour number.
static SHADES: LazyLock<Vec<[u8; 3]>> = LazyLock::new(|| (0..1400).map(shade).collect());

fn shade(tenths: usize) -> [u8; 3] {
    let lightness = ((tenths % 100) as f64 - 50.0) / 50.48 + 0.012;
    let shift = |part: i32| {
        let room = if lightness < 0.0 { part } else { 255 - part };
        (part + (f64::from(room) * lightness) as i32) as u8
    };
    match tenths {
        0 => [0; 3],
        99 => [255; 3],
        _ => HUES[tenths / 100].1.map(shift),
    }
}

/// The colour that a name stands for.
pub fn named(name: &str) -> Option<f64> {
    match name {
        "black" => Some(0.0),
        "white" => Some(WHITE),
        "grey" => Some(GRAY),
        _ => HUES.iter().position(|hue| hue.0 == name).map(base),
    }
}

/// The middle shade of a hue.
#[inline]
pub fn base(hue: usize) -> f64 {
    (hue * 10 + 5) as f64
}

/// Brings any number into the range of colours.
#[inline]
pub fn wrap(color: f64) -> f64 {
    if (0.0..LIMIT).contains(&color) {
        return color;
    }
    let rest = color % LIMIT;
    let wrapped = if rest < 0.0 { rest + LIMIT } else { rest };
    if wrapped < LIMIT { wrapped } else { 139.999_999_999_999_9 }
}

/// The darkest shade of a colour's hue.
#[inline]
pub fn darkest(color: f64) -> f64 {
    (wrap(color) / 10.0).trunc().abs() * 10.0
}

pub fn rgb(color: f64) -> [u8; 3] {
    SHADES[((wrap(color) * 10.0) as usize).min(1399)]
}

pub fn pack([red, green, blue]: [u8; 3]) -> u32 {
    u32::from_be_bytes([255, red, green, blue])
}

pub fn argb_of_number(color: f64) -> u32 {
    pack(rgb(color))
}

/// The alpha, red, green and blue of a colour number or a checked list.
pub fn argb(heap: &Heap, color: Value) -> u32 {
    if !color.has_class(Class::List) {
        return argb_of_number(color.float());
    }
    let part = |place| heap.list(color).get(place).map_or(255, |part| part.float() as u8);
    u32::from_be_bytes([3, 0, 1, 2].map(part))
}

/// The colour number that NetLogo takes to be nearest a colour.
pub fn nearest(argb: u32) -> f64 {
    let [_, red, green, blue] = argb.to_be_bytes().map(i32::from);
    let unlikeness = |shade: &&[u8; 3]| {
        let [own_red, own_green, own_blue] = shade.map(i32::from);
        let redness = red + own_red / 2;
        let square = |part: i32| part * part;
        (((512 + redness) * square(red - own_red)) >> 8)
            + 4 * square(green - own_green)
            + (((767 - redness) * square(blue - own_blue)) >> 8)
    };
    let best = SHADES.iter().min_by_key(unlikeness);
    // Of several numbers with one colour, the last stands for it.
    SHADES.iter().rposition(|shade| Some(shade) == best).unwrap_or(0) as f64 / 10.0
}
