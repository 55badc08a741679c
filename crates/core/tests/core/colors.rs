//! Colours, colour scales, and looking at a world.

use crate::probe::*;
use formicary::prelude::*;
use formicary::{Target, Value, View};

/// The cells as `0xrrggbb`.
fn picture(script: Script) -> Vec<u32> {
    let cells = script.start().draw(&View::default()).cells;
    assert!(cells.iter().all(|cell| cell >> 24 == 0xff), "every cell is opaque");
    cells.iter().map(|cell| cell.swap_bytes() >> 8).collect()
}

fn painted(paint: Paint, heat: &'static [f64]) -> Script {
    aligned(heat.len() as u32, 1)
        .cell(|cell| cell.color("#0000ff").color_by(paint))
        .patch("init", |patch| patch.set(HEAT, heat[patch.id().0 as usize]))
}

#[test]
fn a_colour_reads_back_as_it_was_written() {
    aligned(1, 1).start().with(|world| {
        for written in [Value::from("Teal"), "rgb(1, 2, 3)".into(), 12.into()] {
            let color = world.color_of(&written).unwrap();
            assert_eq!(world.color_value(color), Some(written));
        }
        for refused in [Value::from("tealish"), 1.5.into(), (-1.0).into(), true.into()] {
            assert!(world.color_of(&refused).unwrap_err().message.contains("is not a colour"));
        }
    });
}

#[test]
fn a_palette_repeats_past_its_end() {
    let palette = Some(vec!["red".to_owned(), "#010203".to_owned()]);
    let script = aligned(3, 1).cell(|cell| Cell { palette, ..cell });
    let by_place = |patch: &mut Patch| patch.set_color(Color::index(patch.id().0));
    assert_eq!(picture(script.patch("init", by_place)), [0xff0000, 0x010203, 0xff0000]);
}

#[test]
fn a_scale_interpolates_clamps_and_leaves_missing_values_unpainted() {
    let script = painted(Paint::named("heat", "grey").up_to(5.0), &[-1.0, 1.0, 5.0, 9.0, f64::NAN]);
    assert_eq!(picture(script), [0x000000, 0x333333, 0xffffff, 0xffffff, 0x0000ff]);
}

#[test]
fn a_square_root_scale_spreads_out_low_values() {
    assert_eq!(picture(painted(Paint::named("heat", "grey").sqrt(), &[0.04])), [0x333333]);
}

#[test]
fn the_patchs_own_colour_shows_through_a_transparent_stop() {
    let script = painted(Paint::new("heat", &["#ff000000", "#ff0000"]), &[0.0, 0.2, 1.0]);
    let [clear, fifth, opaque] = picture(script)[..] else { panic!("three cells") };
    assert_eq!((clear, opaque), (0x0000ff, 0xff0000));
    assert!(fifth.abs_diff(0x3300cc) <= 1, "{fifth:06x}");
}

#[test]
fn a_misspelt_scale_or_store_suggests_the_right_name() {
    let refusal = |paint| painted(paint, &[0.0]).refusal().message;
    assert!(refusal(Paint::named("heat", "virdis")).ends_with("did you mean \"viridis\"?"));
    assert!(refusal(Paint::named("haet", "grey")).ends_with("did you mean \"heat\"?"));
}

#[test]
fn computed_colours_do_not_pile_up_and_worn_ones_survive_the_sweep() {
    let recolor = |patch: &mut Patch| {
        let text = format!("#{:06x}", patch.tick() * 100 + u64::from(patch.id().0));
        let color = patch.color_of(&text.into()).unwrap();
        patch.set_next_color(color);
    };
    let script = aligned(10, 10).visit_all().cell(|cell| cell.color("teal"));
    let mut run =
        script.agent(Agent::new(1).look("ant", "gold", 1.0)).patch("step", recolor).start();
    run.ticks(200).with(|world| {
        let (newest, turtle) =
            (world.patch(PatchId(99)).color(), world.turtle(TurtleRow(0)).color());
        assert_eq!(world.color_value(newest), Some(format!("#{:06x}", 19_999).into()));
        assert_eq!(world.color_value(turtle), Some("gold".into()));
        assert!(newest.code() - turtle.code().min(newest.code()) < 2000, "20,000 were made");
    });
    run.reset().unwrap();
    assert_eq!(run.draw(&View::default()).cells[0], 0xff80_8000);
}

#[test]
fn an_unknown_shape_is_drawn_as_a_circle_with_a_warning() {
    let mut run = aligned(1, 1).agent(Agent::new(2).look("wolff", "white", 1.0)).start();
    let shapes = run.draw(&View::default()).agents.shape;
    assert_eq!(formicary::SHAPES[usize::from(shapes[0])], "circle");
    assert!(run.take_warnings()[0].ends_with("did you mean \"wolf\"?"));
}

#[test]
fn inspecting_a_point_finds_the_nearest_turtle_in_reach_or_else_the_patch() {
    let mut run = aligned(9, 9).agent(standing(&[(1.0, 1.0), (2.0, 1.0)])).start();
    let mut title = |x, y| run.inspect(Target::Point { x, y, reach: 1.0 }).map(|found| found.title);
    assert_eq!(title(1.75, 1.0).unwrap(), "Sheep 1");
    assert_eq!(title(5.5, 6.5).unwrap(), "Patch (5, 6)");
    assert_eq!(title(-1.0, 1.0), None);
    let fields = run.inspect(Target::Turtle { id: 0 }).unwrap().fields;
    assert_eq!(fields[0], ("energy".to_owned(), 5.0.into()));
}
