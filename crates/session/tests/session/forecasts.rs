use crate::meadow::meadow;
use crate::support::*;
use crate::tally::tally;
use formicary_session::{Branch, Opening, Session, Treatment, summarise};
use std::collections::BTreeSet;

fn noisy(seed: u64) -> Session {
    open_with(&tally(), &Opening::seeded(seed).with("noise", 1.0))
}

#[test]
fn a_forecast_is_the_same_however_its_replicates_are_shared_out() {
    let mut session = open(meadow());
    session.step(5).unwrap();
    session.fork(&Treatment::setting("regrowth", 0.5)).unwrap();
    let (whole, file) = (session.forecast(20, 7).unwrap(), save(&mut session));
    for workers in [1, 2, 3] {
        let mut pool: Vec<Session> =
            (0..workers).map(|_| load(&meadow(), &file).unwrap()).collect();
        let shares = (0..7).rev().map(|index| pool[index as usize % workers].replicate(20, index));
        let finished = shares.collect::<Result<_, _>>().unwrap();
        assert_eq!(summarise(session.declaration(), 5, 20, finished).unwrap(), whole);
    }
}

#[test]
fn each_replicate_has_a_seed_from_the_runs_seed_the_tick_and_its_index() {
    let mut seeds = BTreeSet::new();
    for (seed, tick) in [(1, 0), (1, 1), (2, 0)] {
        let mut session = noisy(seed);
        session.step(tick).unwrap();
        seeds.extend(session.forecast(1, 10).unwrap().runs.iter().map(|run| run.seed));
    }
    assert_eq!(seeds.len(), 30);
}

#[test]
fn a_forecast_starts_from_the_present_takes_scheduled_entries_and_ignores_stops() {
    let mut session = open_with(&tally(), &Opening::seeded(1).with("stopAt", 12.0));
    session.step(10).unwrap();
    session.intervene(&add(100.0).at(13)).unwrap();
    let forecast = session.forecast(4, 3).unwrap();
    assert_eq!((forecast.from, forecast.tick), (10, 14));
    assert_eq!(*forecast.ticks, [10.0, 11.0, 12.0, 13.0, 14.0]);
    assert_eq!(*forecast.fans["total"].median, [10.0, 11.0, 12.0, 113.0, 114.0]);
    assert!(forecast.differences.is_empty());
}

#[test]
fn pairing_cancels_the_noise_that_a_and_b_share() {
    let mut session = noisy(1);
    session.fork(&Treatment::setting("rate", 3.0)).unwrap();
    let forecast = session.forecast(100, 20).unwrap();
    let (band, difference) =
        (forecast.bands["total"].unwrap(), forecast.differences["total"].unwrap());
    assert!(band.p90 - band.p10 > 3.0, "{band:?}");
    for end in [difference.low.unwrap(), difference.mean, difference.high.unwrap()] {
        assert!((end - 200.0).abs() < 1e-9, "{difference:?}");
    }
}

#[test]
fn a_later_fork_in_the_log_does_not_replace_b_in_a_forecast() {
    let mut session = open(tally());
    session.fork(&Treatment::setting("rate", 3.0)).unwrap();
    session.step(5).unwrap();
    session.fork(&treatment(double())).unwrap();
    session.seek(1).unwrap();
    assert_eq!(session.forecast(9, 1).unwrap().bands_b["total"].unwrap().median, 30.0);
}

#[test]
fn the_band_covers_about_four_in_five_fresh_random_walks() {
    let (model, opening) = (built_in("agents"), Opening::default().with("count", 4));
    let covered = (0..400).filter(|&seed| {
        let opening = Opening { seed, ..opening.clone().with("cols", 40).with("rows", 40) };
        let mut session = open_with(&model, &opening);
        let band = session.forecast(12, 9).unwrap().bands["msd"].unwrap();
        session.step(12).unwrap();
        (band.p10..=band.p90).contains(&session.measure(Branch::A, "msd").unwrap())
    });
    // The count is binomial, with a mean of 320 and a standard deviation of 8.
    let covered = covered.count();
    assert!((296..=344).contains(&covered), "{covered} of 400");
}
