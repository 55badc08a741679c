//! Integrating stocks over one tick.

use super::Host;
use super::tick::use_stream;
use crate::Result;
use crate::project::Integrator;
use crate::random::Purpose;

const FLOWS: Purpose = Purpose::named("flows");

/// For each stage: how far into the tick it lies, and its weight.
const EULER: &[(f64, f64)] = &[(0.0, 1.0)];
const RUNGE_KUTTA: &[(f64, f64)] = &[(0.0, 1.0), (0.5, 2.0), (0.5, 2.0), (1.0, 1.0)];

/// Advances every stock. The passes are over, so no step rule sees the new values.
pub(super) fn integrate(host: &mut dyn Host) -> Result {
    let start = host.stock_values();
    if start.is_empty() {
        return Ok(());
    }
    let (dt, integrator) = {
        let world = host.world();
        (world.config.dt, world.config.integrator)
    };
    let stages = if integrator == Integrator::Euler { EULER } else { RUNGE_KUTTA };
    let advanced = |rates: &[f64], time: f64| -> Vec<f64> {
        start.iter().zip(rates).map(|(value, rate)| value + time * rate).collect()
    };

    let mut rates = vec![0.0; start.len()];
    let mut weighted = vec![0.0; start.len()];
    for &(stage, weight) in stages {
        host.set_stock_values(&advanced(&rates, stage * dt));
        host.world().stage = stage;
        // A noisy flow draws the same numbers at every stage, as if it were one function.
        use_stream(host, FLOWS);
        let flows = host.flows();
        host.world().stage = 0.0;
        rates = flows?;
        weighted.iter_mut().zip(&rates).for_each(|(total, rate)| *total += weight * rate);
    }
    let total_weight: f64 = stages.iter().map(|(_, weight)| weight).sum();
    host.set_stock_values(&advanced(&weighted, dt / total_weight));
    Ok(())
}
