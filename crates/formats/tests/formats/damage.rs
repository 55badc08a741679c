//! Damaged files give whole content or a well-formed error, which `try_read` asserts.

use crate::image::small_image;
use crate::support::*;
use proptest::prelude::*;
use proptest::sample::{Index, select};

/// Pieces that mean something to at least one reader.
const PIECES: [&str; 24] = [
    "",
    "\n",
    "\r",
    " ",
    ",",
    ";",
    ".",
    "\"",
    "#",
    "!",
    "$",
    "=",
    ":",
    "-",
    "e",
    "o",
    "é",
    "\u{feff}",
    "0",
    "999",
    "4294967295",
    "sep=",
    "#CXRLE Pos=",
    "nan",
];

fn damaged(file: Vec<u8>) -> impl Strategy<Value = Vec<u8>> {
    let piece = prop_oneof![
        4 => select(&PIECES[..]).prop_map(|piece| piece.as_bytes().to_vec()),
        1 => prop::collection::vec(any::<u8>(), 1..3),
    ];
    prop::collection::vec((any::<Index>(), 0..3_usize, piece), 1..5).prop_map(move |edits| {
        let mut file = file.clone();
        for (place, removed, piece) in edits {
            let start = place.index(file.len() + 1);
            file.splice(start..file.len().min(start + removed), piece);
        }
        file
    })
}

fn any_damaged_file() -> impl Strategy<Value = (&'static str, Vec<u8>)> {
    let files = vec![
        ("a.rle", sample("glider-torus.rle")),
        ("a.rle", sample("r-pentomino-windows.rle")),
        ("a.cells", sample("r-pentomino.cells")),
        ("a.asc", sample("terrain.asc")),
        ("a.asc", sample("terrain-gis-export.asc")),
        ("a.csv", sample("turtles.csv")),
        ("a.csv", sample("turtles-spreadsheet.csv")),
        ("a.png", small_image()),
    ];
    select(files).prop_flat_map(|(name, file)| (select(vec![name, "pasted"]), damaged(file)))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 8000, ..seeded() })]

    #[test]
    fn no_damage_panics_or_blames_a_line_that_is_not_there((name, file) in any_damaged_file()) {
        let lines = 1 + file.iter().filter(|byte| b"\r\n".contains(byte)).count();
        if let Some(line) = try_read(name, &file).err().and_then(|error| error.line) {
            prop_assert!((1..=lines).contains(&(line as usize)));
        }
    }
}
