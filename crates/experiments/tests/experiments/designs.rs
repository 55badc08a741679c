//! The user's own designs, independent seeds, treatments, and forecasts from a posterior.

use crate::support::{csv, experiment_of, outcomes, plan, table};
use formicary::Values;
use formicary_experiments::{
    Analysis, Calibration, Evaluation, Evaluator, Experiment, Findings, Plan, PlanFile,
    PlannedTable, Seeds, Treatment,
};
use formicary_session::{File, Intervention};
use std::collections::BTreeSet;

fn findings(experiment: &Experiment) -> Findings {
    let mut analysis = Analysis::of_file(experiment.file()).unwrap();
    analysis.read(&csv(experiment)).unwrap();
    analysis.findings().unwrap()
}

fn setting_x(name: &str, tick: u64, x: f64) -> Treatment {
    let args = Values::from([("name".into(), "x".into()), ("value".into(), x.into())]);
    let interventions = vec![Intervention { kind: "set".into(), tick: Some(tick), args }];
    Treatment { name: name.into(), interventions, ..Treatment::default() }
}

#[test]
fn a_design_is_crossed_with_a_grid_and_its_filled_plan_makes_the_same_runs() {
    let mut file = PlanFile::from(plan(&["y=0,1"], "linear"));
    file.design = Some(table(&["x", "on", "seed"], &[&[3.0, 1.0, 11.0], &[-1.0, 0.0, 12.0]]));
    let experiment = experiment_of(file).unwrap();
    let expected = "x,on,y,replicate,seed,tick,linear\n3,true,0,1,11,0,6\n3,true,1,1,11,0,1\n\
        -1,false,0,1,12,0,-2\n-1,false,1,1,12,0,-7\n";
    assert_eq!(csv(&experiment), expected);
    let again = experiment_of(experiment.file().clone()).unwrap();
    assert_eq!(again.manifest(""), experiment.manifest(""));

    let mut edited = experiment.file().clone();
    edited.design.as_mut().unwrap().rows[1][0] = Some(2.0.into());
    assert_ne!(experiment_of(edited.clone()).unwrap().manifest(""), experiment.manifest(""));
    edited.design.as_mut().unwrap().rows[1][0] = Some(11.0.into());
    assert!(experiment_of(edited).err().unwrap().message.contains("row 2: x must be"));
}

#[test]
fn independent_seeds_differ_between_settings_but_not_between_treatments() {
    let mut file = PlanFile::from(Plan { replicates: 3, ticks: 1, ..plan(&["y=0,1"], "noisy") });
    file.treatments = Some(vec![setting_x("more", 0, 2.0)]);
    let seeds = |file: &PlanFile| -> Vec<u64> {
        outcomes(&experiment_of(file.clone()).unwrap()).iter().map(|own| own.seed).collect()
    };
    assert_eq!(BTreeSet::from_iter(seeds(&file)).len(), 3);
    file.seeds = Some(Seeds::Independent);
    let own = seeds(&file);
    assert_eq!(BTreeSet::from_iter(&own).len(), 6);
    assert!(own[..3] == own[3..6] && own[6..9] == own[9..]);
}

#[test]
fn a_treatments_difference_is_paired_so_that_chance_cancels() {
    let mut file = PlanFile::from(Plan { replicates: 4, ticks: 2, ..plan(&[], "noisy") });
    let params = Values::from([("x".into(), "0.5".into())]);
    file.treatments = Some(vec![
        setting_x("more", 1, 3.0),
        Treatment { name: "less".into(), params, ..Treatment::default() },
    ]);
    let found = findings(&experiment_of(file).unwrap());
    let header = "treatment,measure,mean,low,high,count,difference,differenceLow,differenceHigh,pairs\ncontrol,noisy,";
    assert!(found.report.csv.starts_with(header), "{}", found.report.csv);
    assert_eq!(found.differences[0], [None]);
    for (place, expected) in [(1, 2.0), (2, -0.5)] {
        let (paired, alone) =
            (found.differences[place][0].unwrap(), found.report.settings[place][0].unwrap());
        assert!((paired.low.unwrap() - expected).abs() < 1e-12 && paired.count == 4);
        assert!(alone.high.unwrap() - alone.low.unwrap() > 0.1);
    }
}

#[test]
fn a_forecast_draws_particles_by_weight_and_pairs_its_treatments() {
    let mut file =
        PlanFile::from(Plan { replicates: 20, ticks: 4, every: Some(2), ..plan(&[], "total") });
    let particles: [&[f64]; 3] =
        [&[1.0, 0.75, 0.0, 5.0], &[9.0, 0.0, 0.0, 6.0], &[3.0, 0.25, 0.0, 7.0]];
    file.posterior = Some(table(&["x", "weight", "distance", "seed"], &particles));
    file.treatments = Some(vec![setting_x("stop", 2, 0.0)]);
    let found = findings(&experiment_of(file).unwrap());
    let [control, stopped] = &found.fans[..] else { panic!("{:?}", found.fans) };
    assert_eq!(control.ticks, [0, 2, 4]);
    let last = control.values[2];
    assert_eq!((last.p10, last.median, last.p90), (4.0, 4.0, 12.0));
    assert!((last.mean.unwrap().mean - 6.0).abs() < 1e-12);
    assert_eq!(
        (stopped.differences[1].p10, stopped.differences[2].p10, stopped.differences[2].p90),
        (0.0, -6.0, -2.0)
    );
}

fn read(text: &str) -> PlannedTable {
    PlannedTable::read("mine.csv", text.as_bytes(), &<_>::default()).unwrap().0
}

fn designed(text: &str) -> formicary::Result<Experiment> {
    let mut file = PlanFile::from(plan(&[], "linear"));
    file.design = Some(read(text));
    experiment_of(file)
}

#[test]
fn a_design_gives_a_parameter_of_text_its_cells_as_they_were_written() {
    let first = designed("label,x\n007,1\n1.10,1\nyes,1\n7,1").unwrap();
    let again = experiment_of(first.file().clone()).unwrap();
    assert_eq!(first.manifest(""), again.manifest(""));
    for experiment in [first, again] {
        let labels: Vec<_> =
            outcomes(&experiment).iter().map(|run| run.values[0].clone()).collect();
        assert_eq!(labels, ["007", "1.10", "yes", "7"].map(Into::into));
    }
}

#[test]
fn the_spelling_of_a_number_does_not_reach_a_manifest() {
    let experiment = designed("label,x,on\n7,0.50,true").unwrap();
    let expected = table(&["label", "x", "on"], &[&[7.0, 0.5, 1.0]]);
    let expected = PlannedTable { file: Some("mine.csv".into()), ..expected };
    assert_eq!(experiment.file().design, Some(expected));
}

#[test]
fn a_blank_row_in_a_design_of_one_column_is_refused() {
    let error = designed("x\n1\n\n2").err().unwrap();
    assert_eq!(error.message, "mine.csv: row 2: x has no value");
}

#[test]
fn an_observation_of_october_keeps_its_zero() {
    let observed = Some(read("date,total\n2024.09,1\n2024.10,2"));
    let mut file = PlanFile::from(Plan { ticks: 9, ..plan(&["x=0:1"], "total") });
    file.calibration = Some(Calibration { observed, ..Calibration::default() });
    let error = experiment_of(file).err().unwrap();
    assert!(error.message.contains("it observes total at tick 30"), "{error}");
}

#[test]
fn runs_that_a_model_makes_itself_have_the_warnings_of_the_files() {
    let files = vec![File::new("a.rle", "x = 2, y = 1\nox!")];
    let mut evaluator = Evaluator::new(formicary_models::built_in("life").unwrap(), files);
    evaluator.run_with(|_| Evaluation::ended(0, [2.0]));
    let experiment =
        Experiment::through(move |request| evaluator.answer(request), plan(&[], "live"));
    let evaluation = experiment.unwrap().evaluate(&Values::new(), 1);
    assert_eq!(evaluation.warnings, ["a.rle: the cells marked x are read as live."]);
}
