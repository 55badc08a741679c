use crate::support::*;
use crate::tally::{Tally, tally};
use formicary::ErrorCode;
use formicary_session::{Branch, Intervention, Opening, Session, Treatment};

#[test]
fn a_seek_keeps_the_log_truncates_the_history_and_restores_the_parameters() {
    let mut session = open(tally());
    session.intervene(&Intervention::set("rate", 10.0).at(2)).unwrap();
    session.step(4).unwrap();
    session.seek(1).unwrap();
    assert_eq!((session.log().len(), session.farthest()), (1, 4));
    assert_eq!(recorded(&session, Branch::A), [0.0, 1.0]);
    session.step(2).unwrap();
    assert_eq!(recorded(&session, Branch::A), [0.0, 1.0, 2.0, 12.0]);
}

#[test]
fn a_seek_and_a_replay_ignore_stops() {
    let mut session = open_with(&tally(), &Opening::seeded(1).with("stopAt", 3.0));
    session.seek(10).unwrap();
    session.replay().unwrap();
    assert_eq!((session.tick(), total(&mut session)), (10, 10.0));
}

#[test]
fn an_edit_in_the_past_changes_the_future_that_had_been_checkpointed() {
    let mut session = open(tally());
    session.step(500).unwrap();
    session.seek(100).unwrap();
    session.intervene(&add(1000.0).at(128)).unwrap();
    session.seek(500).unwrap();
    let expected = (0..=500).map(|tick| f64::from(if tick > 128 { tick + 1000 } else { tick }));
    assert_eq!(recorded(&session, Branch::A), expected.collect::<Vec<_>>());
}

#[test]
fn removing_an_entry_shows_the_run_without_it() {
    let (mut with, mut without) = (open(tally()), open(tally()));
    let id = with.intervene(&double().at(64)).unwrap();
    for session in [&mut with, &mut without] {
        session.intervene(&Intervention::tool("roll").at(64)).unwrap();
        session.step(200).unwrap();
    }
    assert_refused(with.remove(&[id, 99]), ErrorCode::UnknownName, "the id 99");
    with.remove(&[id]).unwrap();
    assert_eq!(outcome(&mut with), outcome(&mut without));
}

#[test]
fn a_run_that_began_with_a_reset_is_rewound_to_what_that_reset_left() {
    let model = Tally::changed(|model| model.after_reset = 50.0);
    let mut session = open(model.clone());
    session.reset().unwrap();
    session.step(3).unwrap();
    let mut loaded = load(&model, &save(&mut session)).unwrap();
    for session in [&mut session, &mut loaded] {
        session.replay().unwrap();
        assert_eq!(recorded(session, Branch::A), [50.0, 51.0, 52.0, 53.0]);
        session.seek(1).unwrap();
        assert_eq!(total(session), 51.0);
    }
}

#[test]
fn at_tick_10_000_a_seek_or_a_fork_takes_under_a_twentieth_of_the_ticks() {
    let mut session = open(tally());
    session.step(10_000).unwrap();
    let mut ticks_taken = |work: &dyn Fn(&mut Session)| {
        let before = fake_clock();
        work(&mut session);
        fake_clock() - before
    };
    for target in (0..10_000).rev().step_by(97) {
        assert!(ticks_taken(&|session| session.seek(target).unwrap()) < 500.0, "{target}");
    }
    assert!(ticks_taken(&|session| session.seek(10_000).unwrap()) < 500.0);
    assert_eq!(ticks_taken(&|session| _ = session.fork(&Treatment::default()).unwrap()), 0.0);
}
