use crate::Run;
use formicary_models::{NAMES, built_in};

#[test]
fn reset_repeats_the_run_and_another_seed_gives_another() {
    for name in NAMES {
        let mut run = Run::new(name, &[]);
        let first = [run.digest(), run.ticks(200).digest()];
        run.world.reset().unwrap();
        assert_eq!([run.digest(), run.ticks(200).digest()], first, "{name}");
        let other = Run::with(name, 2, &[], None).ticks(200).world.draw(&Default::default());
        let own = run.world.draw(&Default::default());
        assert!((own.cells, own.agents) != (other.cells, other.agents), "{name}");
    }
}

#[test]
fn a_restored_snapshot_has_the_same_future() {
    for name in NAMES {
        let mut run = Run::new(name, &[]);
        let snapshot = run.ticks(80).world.snapshot().unwrap();
        let future = run.ticks(50).digest();
        run.world = built_in(name).unwrap().restore(&run.setup, &snapshot).unwrap();
        assert_eq!(run.ticks(50).digest(), future, "{name}");
    }
}

#[test]
fn every_tool_changes_the_world_and_a_brush_off_the_world_finds_nothing() {
    for name in NAMES {
        for tool in &built_in(name).unwrap().declaration().tools {
            let mut run = Run::new(name, &[]);
            let lattice = run.ticks(if name == "life" { 0 } else { 100 }).world.lattice();
            let before = run.digest();
            if !lattice.wrap_x {
                assert!(!run.click(&tool.kind, -500.0, 3.0), "{name} {}", tool.kind);
                assert_eq!(run.digest(), before);
            }
            let (x, y) = (f64::from(lattice.cols) / 2.0, f64::from(lattice.rows) / 2.0);
            assert!(run.click(&tool.kind, x, y), "{name} {}", tool.kind);
            assert_ne!(run.digest(), before, "{name} {}", tool.kind);
        }
    }
}

#[test]
fn an_unknown_model_suggests_the_nearest() {
    let refusal = built_in("ants").err().unwrap();
    assert_eq!(refusal.message, "unknown model \"ants\"; did you mean \"antz\"?");
}
