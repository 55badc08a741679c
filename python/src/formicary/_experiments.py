"""Many runs at once: sweeps, sensitivity analysis, calibration and forecasts."""

import json
import numbers
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Literal, Unpack

from ._options import (
    Arguments,
    File,
    Model,
    Names,
    PlanOptions,
    Scheduled,
    Table,
    Value,
    listed,
    path_text,
    scheduled_text,
    value_text,
)
from ._results import Posterior, Results, Study, open_study

Vary = Mapping[str, Value | Iterable[Value] | None] | Iterable[str]
Treatments = Mapping[str, Scheduled | Iterable[Scheduled]]
Target = float | tuple[float | None, float | None] | str


def sweep(
    model: Model,
    vary: Vary = (),
    *,
    ticks: int,
    replicates: int = 1,
    hypercube: int | None = None,
    design: Table | None = None,
    seeds: Literal["paired", "independent"] | None = None,
    treatments: Treatments | None = None,
    measures: Names = (),
    tables: Names = (),
    every: int | None = None,
    out: File | None = None,
    progress: bool = True,
    **options: Unpack[PlanOptions],
) -> Results:
    """Runs a model over every combination of some parameters' values, on all cores.

    It takes the options of `open`, and these.

    Args:
        vary: Each parameter's values: a list or an array, a text such as "0.1:0.5:0.05", or None
            for all that the model allows. In a hypercube, a tuple `(low, high)` is a range.
        ticks: The ticks of each run.
        replicates: The runs of each setting.
        hypercube: Samples this many settings, instead of the whole grid.
        design: Your own settings, one in each row of a DataFrame or a CSV file.
        seeds: "paired", the default, gives replicate 1 the same seed in every setting, and so on.
        treatments: `{name: interventions}`. Every setting is run under each, and as a `control`.
        measures: Records only these.
        tables: Also records these tables of each run, such as "turtles", in the result's `tables`.
        every: Gives a time series, with a row every so many ticks.
        out: A CSV file that keeps the rows. After an interruption, the same call goes on with it.
        progress: Whether long work shows a bar.
        seed: The master seed, from which each run's derives. It is 1 by default.
        at: Interventions in every run, as "100:density=0.2", "100:drought,days=30" or a dict.
        stop: Conditions that end a run early, such as "live <= 0".
        jobs: The runs made at once.
        timeout: The seconds after which a run fails.
        restart: Makes every run again, even those that `out` has.
        overwrite: Replaces other files at `out`, which are otherwise set aside as old-N.NAME.

    Returns:
        A row for each run: the varied parameters, `replicate`, `seed`, `tick` and the measures.
        Its `summary` has the means.
    """
    with open_study(out, progress) as study:
        arguments = study.arguments
        _add_vary(study, vary, is_sampled=hypercube is not None)
        _add_treatments(arguments, treatments)
        arguments.add_table("design", design)
        for name in listed(tables):
            study.add_table_output(name)
        arguments.add("measure", *listed(measures))
        arguments.add_each(
            ticks=ticks, replicates=replicates, hypercube=hypercube, seeds=seeds, every=every
        )
        arguments.add_plan(options)
        return study.results("sweep", model)


def sensitivity(
    model: Model,
    vary: Vary,
    *,
    ticks: int,
    method: Literal["morris", "sobol"] = "morris",
    samples: int | None = None,
    replicates: int = 1,
    measures: Names = (),
    out: File | None = None,
    progress: bool = True,
    **options: Unpack[PlanOptions],
) -> Results:
    """Finds which parameters drive a model. Its other arguments are as in `sweep`.

    Args:
        vary: Each parameter's range as `(low, high)`, or a list of its values.
        method: "morris" screens cheaply, and "sobol" divides the variance.
        samples: The design's size. It is 20 for "morris" and 256 for "sobol" by default.

    Returns:
        A row for each run. Its `summary` has the indices, with their 95% intervals.
    """
    with open_study(out, progress) as study:
        arguments = study.arguments
        _add_vary(study, vary, is_sampled=True)
        arguments.add("measure", *listed(measures))
        arguments.add_each(ticks=ticks, method=method, samples=samples, replicates=replicates)
        arguments.add_plan(options)
        return study.results("sensitivity", model)


def calibrate(
    model: Model,
    vary: Vary,
    *,
    ticks: int,
    runs: int,
    targets: Mapping[str, Target] | None = None,
    observed: Table | None = None,
    method: Literal["smc", "rejection", "optimise"] = "smc",
    noise: Mapping[str, float] | None = None,
    burn_in: int | None = None,
    every: int | None = None,
    particles: int | None = None,
    out: File | None = None,
    progress: bool = True,
    **options: Unpack[PlanOptions],
) -> Posterior:
    """Fits parameters to data. Its other arguments are as in `sweep`.

    It warns of whatever makes the fit doubtful, and raises `FormicaryError` if no run comes near.

    Args:
        vary: Each parameter's prior: `(low, high)`, `("log", low, high)` or `("normal", mean, sd)`.
            A list or an array of three or more numbers makes each of them as likely as the next.
        runs: The budget of runs.
        targets: A value or a range `(low, high)` for each measure, or for its "mean(measure)",
            "sd(measure)", "min(measure)" or "max(measure)" over time. An open end is None.
        observed: A series with a `tick`, `day` or `date` column, and a column for each measure.
        noise: The standard deviation of the error in a target or an observed measure.
        burn_in: The ticks that summaries over time leave out.
        every: The ticks between the values that those summaries take.
        particles: The size of the posterior.

    Returns:
        A row for each particle. Use its `weight` in any mean or histogram, as its `summary` does.
    """
    with open_study(out, progress) as study:
        arguments = study.arguments
        for name, prior in _entries(vary):
            arguments.add("vary", name if prior is None else f"{name}={_prior_text(name, prior)}")
        for name, target in (targets or {}).items():
            arguments.add("target", f"{name}={_range_text(target)}")
        arguments.add("noise", *(f"{name}={value_text(sd)}" for name, sd in (noise or {}).items()))
        arguments.add_table("observed", observed)
        arguments.add_each(
            ticks=ticks, runs=runs, method=method, burn_in=burn_in, every=every, particles=particles
        )
        arguments.add_plan(options)
        return study.posterior("calibrate", model)


def forecast(
    model: Model,
    posterior: Table,
    *,
    ticks: int,
    draws: int | None = None,
    treatments: Treatments | None = None,
    measures: Names = (),
    every: int | None = None,
    out: File | None = None,
    progress: bool = True,
    **options: Unpack[PlanOptions],
) -> Results:
    """Runs a model with parameters drawn from a posterior. Its other arguments are as in `sweep`.

    Args:
        posterior: What `calibrate` gave, or its CSV file.
        draws: How many particles to draw, by their weights.

    Returns:
        Rows as from `sweep`. Its `summary` has the bands, and the differences from `control`.
    """
    with open_study(out, progress) as study:
        arguments = study.arguments
        arguments.add_table("posterior", posterior)
        _add_treatments(arguments, treatments)
        arguments.add("measure", *listed(measures))
        arguments.add_each(ticks=ticks, draws=draws, every=every)
        arguments.add_plan(options)
        return study.results("forecast", model)


def experiment(
    plan: File,
    *,
    name: str | None = None,
    seed: int | None = None,
    params: Mapping[str, Value] | None = None,
    ticks: int | None = None,
    model: Model | None = None,
    jobs: int | None = None,
    timeout: float | None = None,
    out: File | None = None,
    restart: bool = False,
    overwrite: bool = False,
    progress: bool = True,
) -> Results:
    """Runs a stored experiment or calibration. Its other arguments are as in `sweep`.

    Args:
        plan: A plan file, a manifest, or a NetLogo model with BehaviorSpace experiments.
        name: Which of a NetLogo model's experiments to run.
        seed: The master seed of such an experiment.
        params: Values for the controls that it leaves alone.
        ticks: A time limit in place of its own.
        model: Takes the place of the model that a plan names.
    """
    with open_study(out, progress) as study:
        arguments = study.arguments
        arguments.add("model", None if model is None else path_text(model))
        arguments.add_params(params)
        arguments.add_each(name=name, seed=seed, ticks=ticks, jobs=jobs, timeout=timeout)
        arguments.add_switch("restart", restart)
        arguments.add_switch("overwrite", overwrite)
        if _is_calibration(plan):
            return study.posterior("experiment", plan)
        return study.results("experiment", plan)


def _is_calibration(plan: File) -> bool:
    """The command says what is wrong with a file that is no plan."""
    try:
        held = json.loads(Path(path_text(plan)).read_bytes())
        return held.get("plan", held).get("calibration") is not None
    except (OSError, ValueError, AttributeError):
        return False


def _entries(vary: Vary) -> list[tuple[str, Value | Iterable[Value] | None]]:
    if isinstance(vary, Mapping):
        return list(vary.items())
    return [(name, None) for name in listed(vary)]


def _add_vary(study: Study, vary: Vary, *, is_sampled: bool) -> None:
    for name, values in _entries(vary):
        if values is None:
            study.arguments.add("vary", name)
        elif isinstance(values, str) or (is_sampled and _is_range(values)):
            study.arguments.add("vary", f"{name}={_range_text(values)}")
        else:
            levels: list[Value] = listed(values)
            study.arguments.add("vary", f"{name}={_list_text(name, levels)}")


def _is_range(values: object) -> bool:
    if not isinstance(values, tuple) or len(values) != 2:
        return False
    return all(isinstance(end, numbers.Real) and not isinstance(end, bool) for end in values)


def _range_text(parts: object) -> str:
    return ":".join("" if part is None else value_text(part) for part in listed(parts))


def _prior_text(name: str, prior: Value | Iterable[Value]) -> str:
    """A list of three or more values is a choice among them, and not a range with its step."""
    parts: list[Value] = listed(prior)
    is_choice = not isinstance(prior, tuple) and len(parts) > 2 and not isinstance(parts[0], str)
    return _list_text(name, parts) if is_choice else _range_text(parts)


def _list_text(name: str, levels: list[Value]) -> str:
    texts = [value_text(level) for level in levels]
    if not texts:
        raise ValueError(f"vary gives {name} no values")
    for text in texts:
        if "," in text or text != text.strip():
            raise ValueError(
                f"vary cannot list {text!r}, which has a comma or an outer space; use design="
            )
    return ",".join(texts)


def _add_treatments(arguments: Arguments, treatments: Treatments | None) -> None:
    for name, given in (treatments or {}).items():
        actions: list[Scheduled] = listed(given)
        if not actions:
            raise ValueError(f"the treatment {name} does nothing; an untreated control is added")
        arguments.add("treatment", *(f"{name}={scheduled_text(own)}" for own in actions))
