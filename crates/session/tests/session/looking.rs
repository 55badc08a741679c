//! Looking at a run changes neither its digest nor its future.

use crate::stories::{SMALL_MODELS, Story, stories};
use crate::support::*;
use formicary::ErrorCode;
use formicary_session::Branch;
use proptest::prelude::*;
use serde_json::json;

fn look_in_every_way(host: &mut Host) {
    let session = host.session();
    let (tick, declaration) = (session.tick(), session.declaration().clone());
    let stores = session.world(Branch::A).unwrap().stores();
    let chart: Vec<_> = declaration.measures.iter().map(|measure| &measure.name).collect();
    let layer = declaration.layers.iter().cycle().nth(tick as usize).map(|layer| &layer.name);
    let point = json!({"kind": "point", "x": 3.5, "y": 2.5, "reach": 100});
    for look in [
        json!({
            "op": "watch", "view": {"layer": layer}, "chart": chart,
            "inspect": ["A", point], "histogram": stores.last(),
        }),
        json!({"op": "status"}),
        json!({"op": "read"}),
        json!({"op": "history"}),
        json!({"op": "digest", "parts": true}),
        json!({"op": "inspect", "target": point}),
        json!({"op": "inspect", "target": {"kind": "patch", "x": 1, "y": 1}}),
        json!({"op": "describe"}),
        json!({"op": "export", "format": "csv"}),
        json!({"op": "save"}),
        json!({"op": "forecast", "ticks": 3, "replicates": 2}),
    ] {
        host.tell(look);
    }
    for format in ["asc", "rle"] {
        let refusal = failure(&host.begin(json!({"op": "export", "format": format}))).err();
        assert!(refusal.is_none_or(|error| error.code == ErrorCode::UnknownName), "no patch Store");
    }
    host.begin(json!({"op": "advance", "target": tick + 500}));
    host.pass(0.0, 10.0);
    host.tell(json!({"op": "cancel"}));
}

fn check(story: &Story, looks: u64) {
    let mut unseen = story.live(|_| {});
    let mut host = story.host(&unseen);
    for look in 1..=looks {
        let before = outcome(host.session());
        look_in_every_way(&mut host);
        assert_eq!(outcome(host.session()), before);
        host.session().step(story.end * look / looks - before.0).unwrap();
    }
    assert_eq!(outcome(host.session()), outcome(&mut unseen));
}

proptest! {
    #![proptest_config(seeded(28))]

    #[test]
    fn looking_changes_no_patch_turtle_run(story in stories(SMALL_MODELS), looks in 1..6_u64) {
        check(&story, looks);
    }
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn looking_changes_no_colony_run(story in stories(&["colony"]), looks in 2..5_u64) {
        check(&story, looks);
    }
}
