//! Warms up, times one native run, and prints the result as JSON.
//!
//! Usage: bench-native WORKLOAD SEED TICKS

use formicary_session::{Branch, Opening, Session};
use std::time::{Duration, Instant};

const WARM_UP: Duration = Duration::from_millis(200);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [name, seed, ticks] = arguments.as_slice() else {
        return Err("usage: bench-native WORKLOAD SEED TICKS".into());
    };
    let (seed, ticks) = (seed.parse()?, ticks.parse()?);
    let run = |seed| {
        let mut session = Session::open(formicary_bench::workload(name)?, &Opening::seeded(seed))?;
        session.step(ticks).map(|_| session)
    };

    let warming = Instant::now();
    while warming.elapsed() < WARM_UP {
        run(0)?;
    }
    let began = Instant::now();
    let mut session = run(seed)?;
    let ms = 1000.0 * began.elapsed().as_secs_f64();

    let values = session.read(Branch::A)?.into_iter().map(Into::into);
    let names = session.declaration().measures.iter().map(|measure| measure.name.clone());
    let observed: serde_json::Map<_, _> = names.zip(values).collect();
    let digest = session.digest(Branch::A)?;
    println!("{}", serde_json::json!({ "ms": ms, "observed": observed, "digest": digest }));
    Ok(())
}
