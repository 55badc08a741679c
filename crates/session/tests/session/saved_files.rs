use crate::meadow::meadow;
use crate::support::*;
use crate::tally::{Tally, tally};
use formicary::ErrorCode::{BadSave, OutOfOrder};
use formicary::{Blueprint, Input, Measure};
use formicary_session::{Branch, Intervention, Provenance, Session, Treatment, summary_of};
use std::rc::Rc;

/// At tick 10, with A at 15 and B at 20, and 100 to come at tick 11.
fn saved(model: Rc<dyn Blueprint>) -> Vec<u8> {
    let mut session = open(model);
    session.intervene(&add(5.0)).unwrap();
    session.intervene(&add(100.0).at(11)).unwrap();
    session.step(5).unwrap();
    session.fork(&Treatment::setting("rate", 2.0)).unwrap();
    session.step(5).unwrap();
    save(&mut session)
}

#[test]
fn a_file_opens_without_running_a_tick_and_saves_as_the_same_bytes() {
    let file = saved(tally());
    let before = fake_clock();
    let mut session = load(&tally(), &file).unwrap();
    assert_eq!((fake_clock(), totals(&mut session)), (before, [15.0, 20.0]));
    assert_eq!(save(&mut session), file);
    session.step(1).unwrap();
    assert_eq!(totals(&mut session), [116.0, 122.0]);
}

#[test]
fn the_summary_says_which_model_a_file_needs() {
    let provenance = Provenance { built_in: None, source: Some("export {}".to_owned()) };
    let mut session = open(tally());
    session.step(3).unwrap();
    let summary = summary_of(&session.save(provenance.clone()).unwrap()).unwrap();
    assert_eq!((summary.model.as_str(), summary.seed, summary.tick), ("tally", 1, 3));
    assert_eq!(summary.provenance, provenance);
}

#[test]
fn a_file_opens_as_it_was_under_corrected_rules_and_goes_on_under_them() {
    let corrected = Tally::changed(|model| model.correction = 0.5);
    let mut session = load(&corrected, &saved(tally())).unwrap();
    assert_eq!(totals(&mut session), [15.0, 20.0]);
    session.step(1).unwrap();
    assert_eq!(recorded(&session, Branch::A)[9..], [14.0, 15.0, 16.5]);
    session.replay().unwrap();
    assert_eq!(total(&mut session), 105.0 + 11.0 * 1.5);
}

#[test]
fn a_corrected_model_may_gain_and_lose_parameters_measures_and_tools() {
    let corrected = Tally::changed(|model| {
        let declaration = &mut model.declaration;
        declaration.inputs.retain(|input| input.name != "note");
        declaration.inputs.push(Input::new("fresh", 4.0));
        declaration.measures.insert(0, Measure::new("novel", ""));
        declaration.tools.retain(|tool| tool.kind != "add");
    });
    let mut session = load(&corrected, &saved(tally())).unwrap();
    session.step(1).unwrap();
    assert!(session.csv().unwrap().contains("A,10,,15\nA,11,16,16\n"));
    assert!(session.log().last().unwrap().missed, "its tool is gone");
    session.remove(&[session.log()[1].id]).unwrap();
    assert_eq!((session.fork_tick(), session.log().len()), (None, 2));
}

#[test]
fn a_world_without_snapshots_is_saved_as_its_log_and_says_when_the_replay_differs() {
    let by_replay = |correction| {
        Tally::changed(|model| (model.needs_replay, model.correction) = (true, correction))
    };
    let file = saved(by_replay(0.0));
    let (mut same, note) = Session::load(by_replay(0.0), &file, fake_clock).unwrap();
    assert_eq!((totals(&mut same), note), ([15.0, 20.0], None));
    let (mut changed, note) = Session::load(by_replay(1.0), &file, fake_clock).unwrap();
    assert!(note.unwrap().contains("replayed under the present rules"));
    assert_eq!(totals(&mut changed), [25.0, 30.0]);
    assert_eq!(recorded(&changed, Branch::A).last(), Some(&25.0));
}

#[test]
fn a_foreign_newer_or_unsuitable_file_is_refused_with_the_reason() {
    let file = saved(tally());
    assert_refused(load(&meadow(), &file), BadSave, "of the model \"tally\", not \"meadow\"");
    assert_refused(load(&tally(), b"\x89PNG\r\n\x1a\n"), BadSave, "not a saved Formicary session");
    assert_refused(load(&tally(), &[&file, &b"\n"[..]].concat()), BadSave, "altered");
    let mut newer = file.clone();
    newer[12] = 2;
    assert_refused(load(&tally(), &newer), BadSave, "format version 2, from a newer Formicary");
    let narrowed =
        Tally::changed(|model| model.declaration.inputs[0] = Input::number("rate", 0.0, 0.0, 0.5));
    assert_refused(load(&narrowed, &file), BadSave, "rate must be a number from 0 to 0.5");
}

#[test]
fn every_truncation_and_every_change_of_one_byte_is_refused() {
    let (model, mut file) = (tally(), saved(tally()));
    for length in 1..file.len() {
        assert_refused(load(&model, &file[..length]), BadSave, "truncated");
    }
    for place in 0..file.len() {
        for _other_value in 0..255 {
            file[place] = file[place].wrapping_add(1);
            assert!(load(&model, &file).is_err_and(|error| error.code == BadSave), "{place}");
        }
        file[place] = file[place].wrapping_add(1);
    }
    load(&model, &file).unwrap();
}

#[test]
fn a_measure_called_tick_gets_a_heading_of_its_own() {
    let session = open(Tally::changed(|model| model.declaration.measures[0].name = "tick".into()));
    assert_eq!(session.csv().unwrap(), "tick,measure.tick\n0,0\n");
}

#[test]
fn text_that_looks_like_a_formula_is_exported_as_text() {
    let mut session =
        open(Tally::changed(|model| model.declaration.measures[0].name = "=1+1".into()));
    assert_eq!(session.csv().unwrap(), "tick,'=1+1\n0,0\n");

    let columns = ["run", "scenario", "total", "@note"].map(str::to_owned);
    session = open(Tally::changed(|model| model.declaration.table = columns.into()));
    session.intervene(&Intervention::set("note", "=SUM(A1,A2)")).unwrap();
    session.step(1).unwrap();
    let expected = "run,scenario,total,'@note\n1,A,0,none\n1,A,1,\"'=SUM(A1,A2)\"\n";
    assert_eq!(session.csv().unwrap(), expected);
}

#[test]
fn a_step_back_after_loading_does_not_start_over() {
    for entry_tick in [3, 1000] {
        let mut session = open(tally());
        session.intervene(&add(5.0).at(entry_tick)).unwrap();
        session.step(1000).unwrap();
        let mut loaded = load(&tally(), &save(&mut session)).unwrap();
        let before = fake_clock();
        loaded.step(3).unwrap();
        loaded.seek(1002).unwrap();
        assert_eq!(total(&mut loaded), 1007.0);
        assert!(fake_clock() - before < 10.0, "each tick taken is one fake millisecond");
    }
}

#[test]
fn under_corrected_rules_a_seek_to_before_the_saved_tick_leaves_nothing_of_the_old_rules() {
    let corrected = Tally::changed(|model| model.correction = 0.5);
    let mut session = load(&corrected, &saved(tally())).unwrap();
    session.step(200).unwrap();
    session.seek(10).unwrap();
    assert_eq!(totals(&mut session), [15.0, 20.0]);
    session.seek(9).unwrap();
    session.seek(200).unwrap();
    let sought = outcome(&mut session);
    session.replay().unwrap();
    assert_eq!(sought, outcome(&mut session));
}

fn second_rules() -> Rc<dyn Blueprint> {
    Tally::changed(|model| (model.correction, model.rules) = (0.5, 2))
}

#[test]
fn a_past_made_by_earlier_rules_is_kept_through_rewinding_and_saving_again() {
    let mut session = load(&second_rules(), &saved(tally())).unwrap();
    let as_saved = outcome(&mut session);
    session.step(200).unwrap();
    let later = outcome(&mut session);
    let mut session = load(&second_rules(), &save(&mut session)).unwrap();
    assert_eq!(session.handover_tick(), Some(10));
    session.seek(12).unwrap();
    assert_eq!(totals(&mut session), [118.0, 125.0]);
    session.seek(10).unwrap();
    assert_eq!(outcome(&mut session), as_saved);
    session.seek(210).unwrap();
    assert_eq!(outcome(&mut session), later);
}

#[test]
fn a_past_made_by_earlier_rules_cannot_be_revisited_or_changed() {
    let mut session = load(&second_rules(), &saved(tally())).unwrap();
    session.step(5).unwrap();
    let before = outcome(&mut session);
    let cause = "saved at tick 10 under the model's earlier rules";
    assert_refused(session.seek(9), OutOfOrder, cause);
    assert_refused(session.remove(&[0]), OutOfOrder, cause);
    assert_refused(session.fork(&Treatment::setting("first", 3.0)), OutOfOrder, cause);
    assert_eq!(outcome(&mut session), before);
}

#[test]
fn after_earlier_rules_b_can_be_discarded_and_the_future_changed() {
    let mut session = load(&second_rules(), &saved(tally())).unwrap();
    let past = recorded(&session, Branch::A);
    session.intervene(&add(1000.0)).unwrap();
    session.step(2).unwrap();
    let fork = session.log().iter().find(|entry| entry.kind == "fork").unwrap().id;
    session.remove(&[fork, 1]).unwrap();
    assert_eq!((total(&mut session), session.fork_tick()), (1018.0, None));
    session.seek(10).unwrap();
    session.fork(&Treatment::setting("rate", 3.0)).unwrap();
    session.step(2).unwrap();
    assert_eq!(totals(&mut session), [1018.0, 1022.0]);
    assert_eq!(recorded(&session, Branch::A)[..=10], past);
}

#[test]
fn a_replay_or_a_reset_leaves_earlier_rules_behind_as_another_run() {
    let mut session = load(&second_rules(), &saved(tally())).unwrap();
    let identity = session.identity("");
    session.replay().unwrap();
    assert!(session.take_warnings()[0].contains("differs from the run that was saved"));
    assert_eq!((total(&mut session), session.handover_tick()), (20.0, None));
    assert_ne!(session.identity("").start, identity.start);

    let mut session = load(&second_rules(), &saved(tally())).unwrap();
    session.reset().unwrap();
    assert_eq!(session.handover_tick(), None);
}
