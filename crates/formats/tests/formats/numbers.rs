use crate::support::*;
use formicary::Result;
use formicary::data::Content;
use formicary_formats::{DecimalMark, ReadOptions, read};

fn first_x(text: &str, decimal: Option<DecimalMark>) -> Result<f64> {
    match read("a.csv", text.as_bytes(), &ReadOptions { decimal })? {
        Content::Turtles(table) => Ok(table.numbers("x").unwrap()[0]),
        other => panic!("expected turtles, got {other:?}"),
    }
}

#[test]
fn a_number_with_one_reading_needs_no_choice() {
    for (cell, expected) in [
        ("1,5", 1.5),
        ("0,125", 0.125),
        ("1234.567", 1234.567),
        ("1,234.5", 1234.5),
        ("1.234,5", 1234.5),
        ("1.234.567", 1234567.0),
        ("1\u{202f}234,5", 1234.5),
        ("1 234", 1234.0),
        ("1'234.5", 1234.5),
        ("1,234E+03", 1234.0),
        ("−,5", -0.5),
        ("+2.", 2.0),
    ] {
        assert_eq!(first_x(&format!("x;y\n{cell};0"), None), Ok(expected), "{cell}");
    }
}

#[test]
fn near_numbers_are_refused() {
    for cell in ["1,2,3", "12,34.5", "1.2.3", "1 2", "1,234 567", "5%", "1e", "-", ".", "inf"] {
        refused("a.csv", format!("x;y\n{cell};0"), 2, &format!("\"{cell}\" is not a number"));
    }
}

#[test]
fn an_ambiguous_number_asks_for_the_decimal_mark() {
    for text in ["x;y\n1,234;0", "x;y\n1.234;0", "x\ty\n1.234\t0", "x,y\n\"1,234\",0"] {
        refused("a.csv", text, 2, "could mean 1.234 or 1234; choose the decimal mark");
    }
}

#[test]
fn the_chosen_mark_settles_it() {
    assert_eq!(first_x("x;y\n1,234;0", Some(DecimalMark::Comma)), Ok(1.234));
    assert_eq!(first_x("x;y\n1,234;0", Some(DecimalMark::Point)), Ok(1234.0));
    assert_eq!(first_x("x;y\n1.234;0", Some(DecimalMark::Comma)), Ok(1234.0));
}

#[test]
fn a_number_that_contradicts_the_chosen_mark_is_refused() {
    let error = first_x("x;y\n1.234;0\n1.5;0", Some(DecimalMark::Comma)).unwrap_err();
    assert_eq!(error.line, Some(3));
    assert!(error.message.contains("\"1.5\" does not use the chosen decimal mark"));
}

#[test]
fn numbers_anywhere_in_the_file_settle_it() {
    assert_eq!(first_x("x;y\n1.234;0\n0;2,5", None), Ok(1234.0));
    assert_eq!(first_x("x;y\n1.234;0\n0;2.5", None), Ok(1.234));
    assert_eq!(first_x("x,y\n\"1,234\",2.5", None), Ok(1234.0));
}

#[test]
fn between_commas_a_point_is_decimal() {
    assert_eq!(first_x("x,y\n1.234,0", None), Ok(1.234));
}

#[test]
fn conflicting_numbers_and_text_columns_settle_nothing() {
    for text in
        ["x;y\n1.234;0\n2.5;2,5", "x,y\n1.234,\"2,5\"", "x;y;note\n1.234;0;2,5\n0;0;dry\n0;0;wet"]
    {
        refused("a.csv", text, 2, "choose the decimal mark");
    }
}
