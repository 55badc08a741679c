use crate::support::*;
use proptest::prelude::*;

#[test]
fn a_blank_line_is_a_dead_row_only_inside_the_picture() {
    let text = "!Name: gap\n!\n\n*o \n\n! aside\n..X\n\n\n";
    assert_eq!(picture(&pattern("a.cells", text)), "OO./.../..O");
}

#[test]
fn a_stray_character_names_its_line() {
    refused("a.cells", "!Name\n.O\n.0.", 3, "\"0\" is not a cell");
    refused("a.cells", ".O\n O", 2, "\" \" is not a cell");
    refused("a.cells", "#Life 1.05\n#P 0 0\n.*", 1, "start a comment with !");
}

#[test]
fn comments_alone_are_not_a_pattern() {
    assert!(try_read("a.cells", "!Name: nothing\n").unwrap_err().message.contains("no cells"));
}

#[test]
fn one_long_row_and_many_short_ones_cannot_pass_the_limit() {
    too_large("a.cells", "O".repeat(8192) + &"\nO".repeat(5000), 2049);
    too_large("a.cells", ".".repeat(65_537), 1);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_drawn_pattern_reads_back_with_or_without_trailing_dots(
        original in any_pattern(),
        line_end in any_line_end(),
    ) {
        let picture = picture(&original);
        let mut rows: Vec<&str> = picture.split('/').collect();
        prop_assert_eq!(&pattern("a.cells", rows.join(line_end)), &original);
        for row in rows.iter_mut().skip(1).rev().skip(1) {
            *row = row.trim_end_matches('.');
        }
        prop_assert_eq!(pattern("a.cells", rows.join(line_end)), original);
    }
}
