//! Rounding to decimal places, with halves going up. NetLogo 6 scales the number's bits, whereas
//! NetLogo 7 rounds the digits that it prints with. They differ for such numbers as 1.005.

use crate::random::Stream;
use formicary_java::math;

/// The powers of ten that NetLogo 6 scales by. It leaves a number alone for more places.
const POWERS: [f64; 17] =
    [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16];

#[inline]
pub fn to_places(stream: Stream, number: f64, places: i32) -> f64 {
    match stream {
        Stream::Six => by_scaling(number, places),
        Stream::Seven => by_digits(number, places),
    }
}

#[inline]
pub fn by_scaling(number: f64, places: i32) -> f64 {
    let scale = match POWERS.get(places as usize) {
        Some(&scale) => scale,
        None if places > 0 => return number,
        None => math::pow(10.0, places.into()),
    };
    let rounded = (number * scale + 0.5).floor() / scale;
    // A whole result passes through a 64-bit integer.
    match places {
        1.. => rounded,
        0 => rounded.clamp(i64::MIN as f64, i64::MAX as f64) + 0.0,
        _ => rounded.round() as i64 as f64,
    }
}

#[inline]
pub fn by_digits(number: f64, places: i32) -> f64 {
    // Far from a half, and with digits to spare, scaling gives the same.
    if let Some(&scale) = POWERS.get(places as usize) {
        let (scaled, whole) = (number * scale, (number * scale + 0.5).floor());
        if scaled.abs() < 1e12 && (scaled - whole).abs() < 0.499 {
            return whole / scale + 0.0;
        }
    }
    round_digits(number, places)
}

fn round_digits(number: f64, places: i32) -> f64 {
    let text = format!("{:e}", number.abs());
    let Some((digits, exponent)) = text.split_once('e') else { return number };
    let digits = digits.replace('.', "");
    let kept = exponent.parse::<i64>().unwrap_or(0) + 1 + i64::from(places);
    let Ok(kept) = usize::try_from(kept) else { return 0.0 };
    let Some((kept, dropped)) = digits.split_at_checked(kept) else { return number };
    let goes_outwards = dropped > "5" || dropped == "5" && number > 0.0;
    let whole = kept.parse::<u64>().unwrap_or(0) + u64::from(goes_outwards);
    let size: f64 = format!("{whole}e{}", -i64::from(places)).parse().unwrap_or(0.0);
    size.copysign(number) + 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_digits_decide_in_netlogo_7() {
        let cases = [
            (1.005, 2, 1.01),
            (-1.005, 2, -1.0),
            (-1.0051, 2, -1.01),
            (0.5, 0, 1.0),
            (0.04, 0, 0.0),
            (1250.0, -2, 1300.0),
            (0.1, 20, 0.1),
        ];
        for (number, places, rounded) in cases {
            assert_eq!(by_digits(number, places), rounded);
        }
        assert_eq!(by_scaling(1.005, 2), 1.0);
    }
}
