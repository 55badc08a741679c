//! Warms up, times one native run, and prints the result as JSON.
//!
//! Usage: bench-native WORKLOAD SEED TICKS [NAME=VALUE]…

use formicary_session::{Branch, Opening, Session};
use peak_alloc::PeakAlloc;
use serde_json::json;
use std::time::{Duration, Instant};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const WARM_UP: Duration = Duration::from_millis(200);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [name, seed, ticks, settings @ ..] = arguments.as_slice() else {
        return Err("usage: bench-native WORKLOAD SEED TICKS [NAME=VALUE]…".into());
    };
    let (seed, ticks) = (seed.parse()?, ticks.parse()?);
    let settings = settings.iter().filter_map(|setting| setting.split_once('='));
    let typed = settings.map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
    let opening = Opening { typed, ..Opening::default() };
    let run = |seed| {
        let opening = Opening { seed, ..opening.clone() };
        let mut session = Session::open(formicary_bench::workload(name)?, &opening)?;
        session.step(ticks).map(|_| session)
    };

    let warming = Instant::now();
    while warming.elapsed() < WARM_UP {
        run(0)?;
    }
    let began = Instant::now();
    let mut session = run(seed)?;
    let ms = 1000.0 * began.elapsed().as_secs_f64();
    let bytes = HEAP.current_usage();

    let values = session.read(Branch::A)?.into_iter().map(Into::into);
    let names = session.declaration().measures.iter().map(|measure| measure.name.clone());
    let observed: serde_json::Map<_, _> = names.zip(values).collect();
    let digest = session.digest(Branch::A)?;
    println!("{}", json!({ "ms": ms, "bytes": bytes, "observed": observed, "digest": digest }));
    Ok(())
}
