//! Controls as parameters, and when they act.

use super::*;
use formicary::{Acts, Blueprint};
use formicary_session::{Treatment, declaration_for_controls};

#[test]
fn controls_are_set_before_the_set_up_code_even_outside_a_sliders_range() {
    let opening = Opening::seeded((-5_i32) as u32 as u64)
        .with("frogs-at-start", 300)
        .with("hunting?", false)
        .with("diet", "[\"gnats\" 0.25]");
    let mut session = open_with(marsh(), &opening);
    session.step(30).unwrap();
    assert_eq!(report(&mut session, "sum sort [ fat ] of frogs"), 85.23831073047006.into());
    assert_warns(&mut session, &[]);
}

#[test]
fn a_sliders_ends_may_be_code() {
    let declaration = declaration_for_controls(&*compile(marsh()).unwrap());
    let frogs = declaration.input("frogs-at-start").unwrap();
    assert_eq!((frogs.min, frogs.max, frogs.step), (Some(0.0), Some(17.0 * 13.0), Some(1.0)));
}

#[test]
fn a_parameter_that_only_the_set_up_code_reads_gives_a_b_that_started_with_it() {
    let code =
        "to setup create-turtles number end  to go move end  to move ask turtles [ fd pace ] end";
    let sources = model(code, &[&slider("number"), &slider("pace"), &slider("spare")]);
    let blueprint = compile(sources.clone()).unwrap();
    let acts = ["number", "pace"].map(|name| blueprint.acts(name));
    assert_eq!(acts, [Some(Acts::Start), Some(Acts::Live)]);

    let mut session = open(sources.clone(), 1);
    session.step(3).unwrap();
    let params = [("number".to_owned(), 7.into())].into();
    session.fork(&Treatment { params, ..Treatment::default() }).unwrap();
    let mut fresh = open_with(sources, &Opening::seeded(1).with("number", 7));
    fresh.step(3).unwrap();
    assert_eq!(session.digest(Branch::B).unwrap(), digest(&mut fresh));

    fresh.intervene(&Intervention::set("spare", 2)).unwrap();
    assert_warns(&mut fresh, &["spare has been changed, but neither"]);
}

#[test]
fn code_that_cannot_be_seen_may_read_any_parameter() {
    let code =
        "globals [ later ] to setup set later [ -> create-turtles number ] end to go run later end";
    let mut session = open(model(code, &[&slider("number")]), 1);
    assert_eq!(session.blueprint().acts("number"), None);
    session.intervene(&Intervention::set("number", 4)).unwrap();
    session.step(1).unwrap();
    assert_eq!(report(&mut session, "count turtles"), 4.into());
    assert_warns(&mut session, &["only through a string or a stored anonymous procedure"]);
}
