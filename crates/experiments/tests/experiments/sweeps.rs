use crate::support::{csv, experiment, outcomes, plan, report, texts};
use formicary_experiments::{Analysis, Experiment, Method, Plan};
use formicary_session::{Branch, File, Intervention, Opening, Session};

/// The CSV without its seeds, which come just before the tick and the one measure.
fn unseeded(plan: Plan) -> Vec<String> {
    let without_seed = |row: &str| {
        let mut cells: Vec<&str> = row.split(',').collect();
        cells.remove(cells.len() - 3);
        cells.join(",")
    };
    csv(&experiment(plan).unwrap()).lines().map(without_seed).collect()
}

#[test]
fn a_grid_has_every_combination_with_the_last_parameter_changing_fastest() {
    let rows = unseeded(plan(&["x=0.5:1.5:1", "y=0, 1"], "linear"));
    let expected =
        ["x,y,replicate,tick,linear", "0.5,0,1,0,1", "0.5,1,1,0,-4", "1.5,0,1,0,3", "1.5,1,1,0,-2"];
    assert_eq!(rows, expected);
}

#[test]
fn seeds_are_paired_across_settings_and_follow_the_master_seed() {
    let seeds = |seed, replicates| -> Vec<u64> {
        let plan = Plan { seed, replicates, ..plan(&["x=1,2"], "noisy") };
        outcomes(&experiment(plan).unwrap()).iter().map(|outcome| outcome.seed).collect()
    };
    let three = seeds(1, 3);
    assert_eq!(three[..3], three[3..]);
    assert!(three[0] != three[1] && three[1] != three[2]);
    assert_eq!(seeds(1, 5)[..3], three[..3], "more replicates keep the earlier ones");
    assert!(seeds(2, 3).iter().all(|seed| !three.contains(seed)));
}

#[test]
fn a_row_is_the_run_that_a_session_gives() {
    let antz = formicary_models::built_in("antz").unwrap();
    let interventions = vec![Intervention::set("wiggle", 0.1).at(5)];
    let vary = texts(&["evaporation=0.1,0.2"]);
    let plan = Plan { vary, ticks: 20, interventions, ..Plan::default() };
    let outcome = Experiment::new(antz.clone(), plan.clone(), Vec::new()).unwrap().run(1).unwrap();

    let opening = Opening::seeded(outcome.seed).with("evaporation", 0.2);
    let mut session = Session::open(antz, &opening).unwrap();
    session.intervene(&plan.interventions[0]).unwrap();
    session.step(20).unwrap();
    assert_eq!(outcome.measures, session.read(Branch::A).unwrap());
}

#[test]
fn a_time_series_has_the_start_each_interval_and_the_end() {
    let interventions = vec![Intervention::set("x", 0.0).at(4), Intervention::set("x", 10.0).at(2)];
    let rows = unseeded(Plan { ticks: 5, every: Some(2), interventions, ..plan(&[], "total") });
    assert_eq!(rows[1..], ["1,0,0", "1,2,2", "1,4,22", "1,5,22"]);
}

#[test]
fn a_stop_condition_ends_a_run_at_the_first_tick_that_meets_it() {
    let stop_when = texts(&["total >= 6", "total<-2"]);
    let rows = unseeded(Plan { ticks: 9, stop_when, ..plan(&["x=2,0.5,-1"], "total") });
    assert_eq!(rows[1..], ["2,1,3,6", "0.5,1,9,4.5", "-1,1,3,-3"]);
}

#[test]
fn a_failed_run_is_recorded_and_the_rest_go_on() {
    let plan = Plan { ticks: 4, ..plan(&["fails=true,false"], "total") };
    assert_eq!(unseeded(plan.clone())[1..], ["true,1,,", "false,1,4,4"]);
    let failed = experiment(plan.clone()).unwrap().run(0).unwrap();
    assert!(failed.error.unwrap().contains("it broke"));
    assert_eq!(report(plan).csv.lines().nth(1), Some("true,total,,,,0"));
}

#[test]
fn a_hypercube_has_one_sample_in_each_stratum_of_each_parameter() {
    for samples in [2, 5, 20, 64] {
        let plan = plan(&["x=0:1", "y=0:1"], "linear");
        let plan = Plan { method: Method::Hypercube, samples: Some(samples), ..plan };
        let outcomes = outcomes(&experiment(plan).unwrap());
        let [mut x, mut y] = [0, 1].map(|factor| -> Vec<u32> {
            let values = outcomes.iter().map(|outcome| outcome.values[factor].number());
            values.map(|value| (value * f64::from(samples)) as u32).collect()
        });
        assert!(samples < 20 || x != y, "each parameter has a shuffle of its own");
        x.sort_unstable();
        y.sort_unstable();
        assert!(x.into_iter().eq(0..samples) && y.into_iter().eq(0..samples));
    }
}

#[test]
fn a_summary_is_the_mean_and_students_interval() {
    let plan = Plan { replicates: 3, ..plan(&["x=0,5"], "noisy") };
    let runs = outcomes(&experiment(plan.clone()).unwrap());
    let values: Vec<f64> = runs[3..].iter().map(|outcome| outcome.measures[0]).collect();
    let mean = values.iter().sum::<f64>() / 3.0;
    let variance = values.iter().map(|value| (value - mean) * (value - mean)).sum::<f64>() / 2.0;
    let interval = report(plan).settings[1][0].unwrap();
    assert!((interval.mean - mean).abs() < 1e-12);
    assert!((interval.high.unwrap() - mean - 4.303 * (variance / 3.0).sqrt()).abs() < 1e-3);
}

#[test]
fn columns_have_distinct_names_and_text_stays_text() {
    let text = csv(&experiment(plan(&["note", "total=1"], "total")).unwrap());
    assert!(text.starts_with("note,total,replicate,seed,tick,measure.total\n"));
    assert!(text.contains("\n'=1+1,1,1,"));
}

#[test]
fn a_bad_plan_is_refused_with_its_cause() {
    let varying = |vary: &[&str]| plan(vary, "total");
    let cases = [
        (varying(&["fials=true"]), "did you mean \"fails\""),
        (varying(&["x=0:20:5"]), "x must be a number from -10 to 10, not 20"),
        (varying(&["total=0:4:0.5"]), "whole number"),
        (varying(&["x=0:1:0"]), "its step is 0"),
        (varying(&["x=0:1"]), "needs a step"),
        (varying(&["x=0,1:0,5:0,1"]), "decimal point"),
        (varying(&["x="]), "x must be a number"),
        (varying(&["x=1", "x=2"]), "varied twice"),
        (varying(&["x=0:1:1e-9"]), "1000000001 runs; the limit is 100000000"),
        (plan(&[], "totl"), "did you mean \"total\""),
        (Plan { replicates: 0, ..varying(&[]) }, "replicates must be from 1"),
        (Plan { stop_when: texts(&["total"]), ..varying(&[]) }, "cannot stop when"),
        (Plan { stop_when: texts(&["total<NaN"]), ..varying(&[]) }, "cannot stop when"),
        (Plan { params: [("x".into(), 1.0.into())].into(), ..varying(&["x=1"]) }, "set and varied"),
        (
            Plan { interventions: vec![Intervention::set("x", 1.0).at(7)], ..varying(&[]) },
            "too late",
        ),
        (Plan { method: Method::Sobol, ..varying(&[]) }, "varied parameters"),
    ];
    for (plan, cause) in cases {
        let message = experiment(plan).err().expect(cause).message;
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_manifest_repeats_its_experiment_and_tells_it_from_others() {
    let life = |plan: &Plan, pattern: &str| {
        let (life, file) = (formicary_models::built_in("life"), File::new("a.cells", pattern));
        Experiment::new(life.unwrap(), plan.clone(), vec![file]).unwrap()
    };
    let plan = Plan { vary: texts(&["wrap"]), ticks: 3, ..Plan::default() };
    let manifest = life(&plan, "OOO").manifest("");
    assert_eq!(life(&manifest.plan, "OOO").manifest(""), manifest);
    assert!(csv(&life(&manifest.plan, "OOO")).ends_with(",3,3\n"));

    let others = [
        life(&plan, "OO").manifest(""),
        life(&plan, "OOO").manifest("other code"),
        life(&Plan { seed: 2, ..plan }, "OOO").manifest(""),
    ];
    assert!(others.iter().all(|other| other.fingerprint != manifest.fingerprint));
}

#[test]
fn a_stored_csv_gives_the_report_that_its_numbers_gave() {
    for (method, samples) in [(Method::Grid, None), (Method::Morris, Some(20))] {
        let plan = plan(&["note", "on", "x=-1,0.5,2", "y=0:1:0.25", "level"], "noisy");
        let plan = Plan { method, samples, replicates: 2, ticks: 2, every: Some(1), ..plan };
        let experiment = experiment(plan.clone()).unwrap();
        let mut analysis = Analysis::new(experiment.plan()).unwrap();
        analysis.read(&csv(&experiment)).unwrap();
        assert_eq!(analysis.finish().unwrap().csv, report(plan).csv);
    }
}

#[test]
fn a_stored_csv_may_have_windows_line_ends() {
    let plan = Plan { replicates: 2, ..plan(&["x=1,2"], "noisy") };
    let experiment = experiment(plan.clone()).unwrap();
    let mut analysis = Analysis::new(experiment.plan()).unwrap();
    analysis.read(&csv(&experiment).replace('\n', "\r\n")).unwrap();
    assert_eq!(analysis.finish().unwrap().csv, report(plan).csv);
}
