//! The functions of JavaScript's `Math` on which browsers disagree, in portable form.

use formicary::math;
use formicary::random::{Purpose, Stream};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

// The prefix keeps these symbols apart from the C library's.
macro_rules! export {
    ($($export:ident = $function:ident($($argument:ident),+);)+) => {$(
        #[wasm_bindgen]
        pub fn $export($($argument: f64),+) -> f64 {
            math::$function($($argument),+)
        }
    )+};
}

export! {
    math_acos = acos(x);
    math_acosh = acosh(x);
    math_asin = asin(x);
    math_asinh = asinh(x);
    math_atan = atan(x);
    math_atan2 = atan2(y, x);
    math_atanh = atanh(x);
    math_cbrt = cbrt(x);
    math_cos = cos(x);
    math_cosh = cosh(x);
    math_exp = exp(x);
    math_expm1 = expm1(x);
    math_hypot = hypot(x, y);
    math_log = log(x);
    math_log10 = log10(x);
    math_log1p = log1p(x);
    math_log2 = log2(x);
    math_pow = pow(base, exponent);
    math_sin = sin(x);
    math_sinh = sinh(x);
    math_tan = tan(x);
    math_tanh = tanh(x);
    math_turn_between = turn_between(from, to);
}

thread_local! {
    static OUTSIDE_RUNS: RefCell<Stream> =
        RefCell::new(Stream::new(0, Purpose::named("module"), 0));
}

/// `Math.random` for a module's top level, which runs before there is any seed.
#[wasm_bindgen(js_name = randomOutsideRuns)]
pub fn random_outside_runs() -> f64 {
    OUTSIDE_RUNS.with_borrow_mut(Stream::random)
}
