use crate::meadow::{legacy_meadow, meadow};
use crate::support::*;
use formicary::{Blueprint, View};
use formicary_session::dispatcher::{Picture, Reply};
use formicary_session::{Branch, Intervention, Opening};
use serde_json::json;
use std::rc::Rc;

const CELLS: usize = 36;

fn empty(model: Rc<dyn Blueprint>) -> Host {
    Host::empty(model, fake_clock)
}

fn picture(replies: &[Reply], place: usize) -> &Picture {
    &status_in(&replies[place..=place]).a
}

#[test]
fn an_aligned_agent_model_answers_cellinit_then_agentinit_and_worldinit() {
    let mut host = empty(meadow());
    let cells = host
        .tell(json!({"op": "initCells", "seed": 1, "lifecycle": "aligned", "awaitAgents": true}));
    assert_eq!(ops(&cells), ["cellinit"]);
    assert_eq!((&picture(&cells, 0).displays, picture(&cells, 0).agents.id.len()), (&None, 0));

    let rest = host.tell(json!({"op": "initAgents"}));
    assert_eq!(ops(&rest), ["agentinit", "worldinit"]);
    assert_eq!(*picture(&rest, 0).agents.id, [0.0, 1.0, 2.0, 3.0, 4.0]);
    assert_eq!(picture(&rest, 1).patches.index.len(), CELLS);
    assert_eq!(picture(&rest, 1).displays.as_ref().unwrap()["grazers"], Some(5.0));
    assert_eq!(outcome(host.session()), outcome(&mut open(meadow())));
}

#[test]
fn without_await_agents_an_aligned_world_is_whole_at_cellinit() {
    let mut host = empty(meadow());
    let cells = host.tell(json!({"op": "initCells", "seed": 1, "lifecycle": "aligned"}));
    assert_eq!(ops(&cells), ["cellinit"]);
    assert_eq!(picture(&cells, 0).displays.as_ref().unwrap()["grazers"], Some(0.0));
    assert_eq!(ops(&host.tell(json!({"op": "step"}))), ["status"]);
}

#[test]
fn a_legacy_model_answers_cellinit_with_displays_then_agentinit_alone() {
    let mut host = empty(legacy_meadow());
    let cells = host.tell(json!({"op": "initCells", "seed": 1}));
    assert_eq!(ops(&cells), ["cellinit"]);
    assert_eq!(picture(&cells, 0).displays.as_ref().unwrap()["grass"], Some(36.0));
    assert_eq!(ops(&host.tell(json!({"op": "initAgents"}))), ["agentinit"]);
    assert_eq!(outcome(host.session()), outcome(&mut open(legacy_meadow())));
}

#[test]
fn the_messages_lifecycle_decides_and_only_the_exact_word_aligns() {
    for (lifecycle, expected) in [("aligned", 2), ("Aligned", 1), ("legacy", 1)] {
        let mut host = empty(legacy_meadow());
        host.tell(
            json!({"op": "initCells", "seed": 1, "lifecycle": lifecycle, "awaitAgents": true}),
        );
        assert_eq!(host.tell(json!({"op": "initAgents"})).len(), expected, "{lifecycle}");
    }
}

#[test]
fn the_messages_cell_and_agent_settings_override_the_models_for_the_whole_run() {
    let mut host = empty(legacy_meadow());
    host.tell(json!({"op": "initCells", "seed": 1, "cell": {"cols": 3, "rows": 2}}));
    host.tell(json!({"op": "initAgents", "agent": {"count": 2}}));
    host.tell(json!({"op": "step", "ticks": 3}));
    let mut loaded = load(&legacy_meadow(), &save(host.session())).unwrap();
    loaded.seek(0).unwrap();
    assert_eq!(loaded.read(Branch::A).unwrap(), [2.0, 4.0, 6.0, 0.0]);
}

#[test]
fn a_status_consumes_the_changes_and_resets_status_carries_every_patch() {
    let mut host = Host::of(meadow());
    host.tell(json!({"op": "step", "quiet": true}));
    assert!((1..=5).contains(&host.status().a.patches.index.len()), "five grazers have eaten");
    assert!(host.status().a.patches.index.is_empty());
    let replies = host.tell(json!({"op": "reset"}));
    assert_eq!(ops(&replies), ["status"]);
    assert_eq!((status_in(&replies).tick, picture(&replies, 0).patches.index.len()), (0, CELLS));
}

#[test]
fn patches_applied_in_order_give_the_picture_through_forks_seeks_and_reopening() {
    let opening = Opening::seeded(4).with("cols", 20).with("rows", 9);
    let mut host = Host::opening(&built_in("life"), &opening, fake_clock);
    let mut canvases = [vec![0; 180], vec![0; 180]];
    for message in [
        json!({"op": "reset"}),
        json!({"op": "step", "ticks": 40}),
        json!({"op": "fork", "params": {"rule": "B2/S"}}),
        json!({"op": "advance", "target": 90}),
        json!({"op": "seek", "tick": 10}),
        json!({"op": "seek", "tick": 45}),
        json!({"op": "fork"}),
        json!({"op": "reopen", "seed": 5}),
    ] {
        for reply in [host.tell(message), host.tell(json!({"op": "status"}))].concat() {
            let (Reply::Status(status) | Reply::Worldinit(status)) = reply else { continue };
            for (canvas, sent) in canvases.iter_mut().zip([&status.a].into_iter().chain(&status.b))
            {
                let changes = sent.patches.index.iter().zip(sent.patches.color.iter());
                changes.for_each(|(&cell, &color)| canvas[cell as usize] = color);
            }
        }
        for (canvas, branch) in canvases.iter().zip([Branch::A, Branch::B]) {
            if let Ok(world) = host.session().world(branch) {
                assert_eq!(*canvas, world.draw(&View::default()).cells);
            }
        }
    }
}

#[test]
fn the_log_is_sent_when_it_has_changed() {
    let mut host = Host::of(meadow());
    assert_eq!(host.status().log, None);
    let replies = host.tell(json!({"op": "intervene", "intervention": {"kind": "sow"}}));
    let Reply::Ok { id: Some(id), .. } = replies[0] else { panic!("{replies:?}") };
    assert_eq!(host.status().log.unwrap()[0].id, id);
    assert_eq!(host.status().log, None);
    host.tell(json!({"op": "remove", "ids": [id]}));
    assert_eq!(host.status().log, Some(Vec::new()));
}

#[test]
fn a_status_carries_what_is_watched_and_follows_the_turtle_found_at_a_point() {
    let mut host = Host::of(meadow());
    let agents = host.status().a.agents;
    host.tell(json!({
        "op": "watch",
        "chart": ["grazers"],
        "histogram": {"owner": "turtles", "name": "energy"},
        "inspect": ["A", {"kind": "point", "x": agents.x[3], "y": agents.y[3], "reach": 0.01}],
    }));
    let histogram = host.status().a.histogram.unwrap();
    assert_eq!((histogram.start, histogram.width, histogram.counts.0), (2.0, 1.0, vec![5]));
    host.tell(json!({"op": "step", "quiet": true}));
    let status = host.status();
    assert_eq!(status.inspection.unwrap().target, formicary::Target::Turtle { id: 3 });
    assert_eq!(status.a.chart.unwrap().of("grazers"), Some(&[5.0, 5.0][..]));
}

#[test]
fn reopening_keeps_the_current_parameters_and_the_seed_unless_given() {
    let mut host = Host::of(built_in("agents"));
    host.session().intervene(&Intervention::set("turn", 0.25)).unwrap();
    let replies = host.tell(json!({"op": "reopen", "typed": {"count": "7"}}));
    assert_eq!(ops(&replies), ["worldinit"]);
    let opening = Opening::seeded(1).with("turn", 0.25).with("count", 7);
    assert_eq!(outcome(host.session()), outcome(&mut open_with(&built_in("agents"), &opening)));
}
