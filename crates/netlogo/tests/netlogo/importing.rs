//! Worlds' files that have been edited or damaged.

use crate::{compile_for, open};
use formicary::Result;
use formicary_netlogo::{Options, Workspace};
use std::collections::BTreeMap;
use std::rc::Rc;

const WORLD: &str = r#"GLOBALS
min-pxcor,max-pxcor,min-pycor,max-pycor,perspective,nextIndex,ticks
-2,2,-2,2,0,9,4

TURTLES
who,xcor,ycor,breed,label,load
5,1.5,,{breed ants},"""a,b""",3
2,-1,2,{all-turtles},{turtle 5},

PLOTS
chart
"""chart"""
x min,x max,y min,y max,autoplot?,current pen,legend open?,number of pens
0,20,0,10,TRUE,"""line""",FALSE,1
"#;

fn import(text: &str) -> Result<Workspace> {
    let folder = BTreeMap::from([("w.csv".to_owned(), Rc::<[u8]>::from(text.as_bytes()))]);
    let options = Options { folder: Rc::new(folder), ..Options::default() };
    let program = compile_for("6.4.0", "breed [ ants ant ] ants-own [ load ]", options)?;
    let mut workspace = open(&program);
    workspace.command("commands", "import-world \"w.csv\"")?;
    Ok(workspace)
}

#[test]
fn a_world_that_a_spreadsheet_has_sorted_and_saved_is_read() {
    let turtles = "map [ t -> [ (list who xcor ycor label) ] of t ] sort turtles";
    let reporter = format!("(list ticks plot-x-max {turtles})");
    for line_end in ["\n", ",,\r\n", "\r"] {
        let mut workspace = import(&WORLD.replace('\n', line_end)).unwrap();
        let found = workspace.evaluate("reporter", &reporter).unwrap();
        assert_eq!(found, r#"[4 20 [[2 -1 2 (ant 5)] [5 1.5 0 "a,b"]]]"#);
        assert_eq!(workspace.take_warnings(), [""; 0]);
    }
}

#[test]
fn a_cell_that_cannot_be_read_is_refused_with_its_line() {
    for (sound, damaged, line, words) in [
        ("5,1.5", "5,east", 7, "xcor must be a number"),
        ("5,1.5", "5,1,5", 7, "it has 7 cells, but its header has 6"),
        ("5,1.5", "1e17,1.5", 7, "who must be a whole number"),
        ("2,-1", "5,-1", 8, "each turtle needs a who number of its own"),
        ("b\"\"\",3", "b", 7, "a quote is never closed"),
        ("0,9,4", "0,9,true", 3, "ticks must be a number"),
        ("0,9,4", "0,1e300,4", 3, "nextindex must be a whole number"),
        ("0,9,4", "5,9,4", 3, "perspective must be 0, 1, 2 or 3"),
        ("TRUE", "WAHR", 14, "autoplot? must be true or false"),
    ] {
        let error = import(&WORLD.replace(sound, damaged)).unwrap_err();
        let expected = format!("column 1: line {line} of the world's file: {words}");
        assert!(error.message.contains(&expected), "{damaged} gave {error}");
    }
}

#[test]
fn what_is_left_out_is_told() {
    for (sound, edited, words) in [
        ("{turtle 5}", "{turtle 6}", "nobody for a turtle"),
        ("{turtle 5}", "{turtles 5 6}", "nobody for a turtle"),
        ("{turtle 5},", "{turtle 5},1", "left out load where a breed lacks it"),
        ("{turtle 5}", "(anonymous reporter: [ 1 ])", "anonymous procedures"),
        ("PLOTS", "DRAWING\n13\n\nPLOTS", "left out the drawing"),
    ] {
        let warnings = import(&WORLD.replace(sound, edited)).unwrap().take_warnings();
        assert!(matches!(&warnings[..], [only] if only.contains(words)), "{edited}: {warnings:?}");
    }
}
