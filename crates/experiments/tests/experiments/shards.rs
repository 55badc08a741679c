use crate::support::{csv, experiment, outcomes, plan, texts};
use formicary_experiments::{Plan, RunSplitter, Shard, ShardFile, merge_order};

#[test]
fn shards_take_each_run_once() {
    for (runs, of) in [(10, 3), (2, 5), (9, 3), (1, 1)] {
        let shards = (1..=of).map(|number| Shard { number, of });
        let runs_of = |shard: Shard| (0..shard.count(runs)).map(move |place| shard.index(place));
        let mut indices: Vec<u32> = shards.flat_map(runs_of).collect();
        indices.sort_unstable();
        assert!(indices.into_iter().eq(0..runs));
    }
    assert!(["0/3", "4/3", "1", "a/b", "1/0"].iter().all(|text| Shard::parse(text).is_err()));
}

#[test]
fn a_csv_splits_into_its_runs_wherever_its_pieces_end() {
    for every in [None, Some(2)] {
        let plan = plan(&["note", "fails", "x=1,1,3"], "total");
        let plan = Plan { every, ticks: 5, stop_when: texts(&["total>2"]), ..plan };
        let experiment = experiment(plan).unwrap();
        let runs = outcomes(&experiment).into_iter().map(|outcome| outcome.csv);
        let expected: Vec<String> = [experiment.header()].into_iter().chain(runs).collect();
        let text = csv(&experiment);
        for size in [1, 7, text.len()] {
            let mut splitter = RunSplitter::new(experiment.plan());
            let pieces = text.as_bytes().chunks(size).map(|piece| str::from_utf8(piece).unwrap());
            let mut found: Vec<String> = pieces.flat_map(|piece| splitter.push(piece)).collect();
            found.extend(splitter.finish());
            assert_eq!(found, expected);
        }
    }
}

fn file(name: &str, shard: &str, fingerprint: &str, finished: u32) -> ShardFile {
    let (file, shard, fingerprint) = (name.into(), shard.into(), fingerprint.into());
    ShardFile { file, fingerprint, shard, runs: 8, finished }
}

#[test]
fn a_merge_orders_its_shards() {
    let files = [file("c", "3/3", "f", 2), file("a", "1/3", "f", 3), file("b", "2/3", "f", 3)];
    assert_eq!(merge_order(&files).unwrap(), [1, 2, 0]);
}

#[test]
fn a_merge_lists_all_that_is_wrong() {
    let files = [
        file("a", "1/4", "f", 2),
        file("twin", "1/4", "f", 2),
        file("short", "2/4", "f", 1),
        file("foreign", "3/4", "g", 2),
        file("half", "2/2", "f", 4),
    ];
    let expected = "the shards cannot be merged:
  a and twin are both 1/4
  short is unfinished, with 1 of 2 runs
  foreign is of another plan, model or version than a
  half is shard 2/2, but a is one of 4
  missing: 3/4, 4/4";
    assert_eq!(merge_order(&files).unwrap_err().message, expected);
}
