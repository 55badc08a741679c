//! Keeps the numbers that `web/model` shares with the engine in step with their one definition.
//! `UPDATE_DOCS=1 cargo test -p formicary-wasm --lib` rewrites them.

use super::links::NUMBERS_PER_LINK;
use super::turtles::Move;
use super::world::{LAYOUT_PARTS, built_in_columns};
use formicary::lifecycle::{MainHook, PatchHook, TurtleHook};
use formicary::project::Project;
use formicary::{Color, ColumnKey, Setup, StrideLayout, TurtleLayout, World};
use std::fmt::Display;
use std::path::Path;
use std::rc::Rc;

/// Each hook's method in JavaScript, in order of the hooks' numbers. A hook that is left out does
/// not compile.
macro_rules! methods {
    ($hooks:ident: $($hook:ident => $method:literal),+ $(,)?) => {{
        let mut hooks = [$($hooks::$hook),+];
        hooks.sort_by_key(|&hook| hook as u8);
        hooks.map(|hook| match hook { $($hooks::$hook => $method),+ })
    }};
}

fn constant(about: &str, name: &str, value: impl Display) -> String {
    format!("\n/** {about} */\nexport const {name} = {value};\n")
}

fn list(about: &str, name: &str, items: &[impl AsRef<str>]) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    constant(about, name, format!("{items:?} as const"))
}

/// An object that gives each name's place.
fn places(about: &str, name: &str, names: &[impl Display]) -> String {
    let fields = names.iter().enumerate().map(|(place, name)| format!("{name}: {place}"));
    constant(about, name, format!("{{ {} }} as const", fields.collect::<Vec<_>>().join(", ")))
}

fn hooks() -> String {
    let main = methods!(MainHook:
        Init => "init", InitCells => "initCells", InitAgents => "initAgents", Setup => "setup",
        Coordinate => "coordinate", Update => "update", Reset => "reset",
    );
    let patch = methods!(PatchHook:
        Construct => "constructor", Color => "color", Init => "init", Setup => "setup",
        Step => "patchStep", Shift => "patchShift", Reset => "reset",
    );
    let turtle =
        methods!(TurtleHook: Setup => "setup", Step => "turtleStep", Shift => "turtleShift");
    [
        list("The engine names a hook of Main by its place here.", "MAIN_HOOKS", &main),
        list("The engine names a hook of patches by its place here.", "PATCH_HOOKS", &patch),
        list("The engine names a hook of turtles by its place here.", "TURTLE_HOOKS", &turtle),
    ]
    .concat()
}

fn columns() -> String {
    let project = Rc::new(Project::new("columns").prepared().unwrap());
    let mut world = World::new(&project, &Setup::default()).unwrap();
    let name = |key| match key {
        ColumnKey::PatchColor => "patchColor".to_owned(),
        _ => world.any_column(key).name().to_owned(),
    };
    let names: Vec<String> = built_in_columns().map(name).collect();
    [
        places("The engine's keys for the built-in columns.", "COLUMN_KEYS", &names),
        list("A turtle's built-in Stores.", "TURTLE_STORES", &names[1..]),
        places("What the engine's `layout` can be asked of a column.", "LAYOUT", &LAYOUT_PARTS),
    ]
    .concat()
}

fn numbers() -> String {
    let first_index = Color::index(0).code();
    [
        constant("The flag of a turtle that has died.", "ZOMBIE", TurtleLayout::ZOMBIE),
        constant(
            "The flag of a turtle that queries do not see yet.",
            "NEWBIE",
            TurtleLayout::NEWBIE,
        ),
        constant("The code of a colour that has not been set.", "UNSET", Color::UNSET.code()),
        constant("The code of the palette's first colour.", "FIRST_INDEX_CODE", first_index),
        constant("The largest palette index.", "LARGEST_INDEX", Color::LARGEST_INDEX),
        constant("How many moves the engine holds back.", "HELD_MOVES", StrideLayout::GROUP),
        constant("What a move gives if it was not made.", "REFUSED", Move::Refused as u8),
        constant("What a move gives if the next need no call.", "UNSEEN", Move::Unseen as u8),
        constant("How many numbers stand for a link.", "NUMBERS_PER_LINK", NUMBERS_PER_LINK),
    ]
    .concat()
}

#[test]
fn the_typescript_constants_match_the_engines() {
    let header = "// Generated from the Rust definitions by crates/wasm/src/script/generated.rs.\n";
    let expected = [header, &hooks(), &columns(), &numbers()].concat();
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../web/model/generated.ts");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, &expected).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == expected, "run again with UPDATE_DOCS=1");
}
