#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| formicary_fuzz::check("input.cells", bytes));
