import numpy as np
import pandas as pd
import pytest

import formicary
from formicary import FormicaryError, FormicaryWarning


def test_a_sweep_has_the_command_lines_rows_to_the_last_digit(command, folder, capsys):
    command("sweep drift.js --vary pull=0,0.1 --replicates 3 --ticks 9 --jobs 1 --out rows.csv")
    header, *rows = (line.split(",") for line in (folder / "rows.csv").read_text().split())
    vary = {"pull": np.array([0, 0.1])}
    runs = formicary.sweep("drift.js", vary=vary, replicates=3, ticks=9, jobs=1, progress=False)
    assert runs.columns.tolist() == header
    assert runs.to_numpy().tolist() == [[float(cell) for cell in row] for row in rows]
    means = runs.groupby("pull")["place"].mean()
    assert runs.summary["mean"].tolist() == pytest.approx(means.tolist())
    assert type(runs[runs["pull"] > 0]) is pd.DataFrame
    assert capsys.readouterr().err == ""


def test_texts_stay_as_they_were_and_failed_runs_are_a_warning():
    words = ["None", "007", "=1+1", "throw"]
    change = {"tick": 1, "kind": "set", "name": "rate", "value": 5}
    with pytest.warns(FormicaryWarning, match="1 of 4 runs failed.*as asked"):
        runs = formicary.sweep("counter.js", {"word": words}, ticks=2, at=change, jobs=1)
    assert runs["word"].tolist() == words
    assert runs["total"].dropna().tolist() == [6, 6, 6]


def test_a_text_that_looks_like_a_number_stays_a_text_when_a_manifest_is_repeated():
    formicary.sweep("counter.js", {"word": ["007"]}, ticks=1, jobs=1, out="runs.csv")
    assert formicary.experiment("runs.manifest.json", jobs=1)["word"].tolist() == ["007"]


def test_a_sweep_with_nothing_to_give_is_an_error():
    with pytest.raises(FormicaryError, match=r"every run failed.*as asked"):
        formicary.sweep("counter.js", ticks=1, params={"word": "throw"}, jobs=1)
    with pytest.raises(ValueError, match="comma"):
        formicary.sweep("counter.js", {"word": ["a,b"]}, ticks=1)


def test_a_tuple_is_a_range_when_sampling_and_a_manifest_repeats_it():
    runs = formicary.sensitivity(
        "counter.js", {"rate": (1, 2)}, ticks=3, samples=4, measures="total", jobs=1, out="runs.csv"
    )
    assert runs["rate"].between(1, 2, inclusive="neither").any()
    effects = runs.summary.set_index(["parameter", "index"])["value"]
    assert effects["rate", "mu"] == pytest.approx(3)
    assert formicary.experiment("runs.manifest.json", jobs=1).equals(runs)


def test_a_design_is_crossed_with_treatments_and_records_tables():
    design = pd.DataFrame({"rate": [1, 2]})
    treatments = {"1": ["1:rate=0", {"tick": 2, "kind": "set", "name": "rate", "value": -1}]}
    runs = formicary.sweep(
        "counter.js", design=design, treatments=treatments, tables="patches", ticks=3, jobs=1
    )
    totals = runs.set_index(["rate", "treatment"])["total"].to_dict()
    assert totals == {(1, "control"): 3, (1, "1"): 0, (2, "control"): 6, (2, "1"): 1}
    assert runs.tables["patches"]["treatment"].tolist() == runs["treatment"].tolist()


def test_a_calibration_finds_a_known_posterior_and_forecasts_from_it():
    # Under a flat prior, a total of 6 ± 0.5 after two ticks means a rate of 3 ± 0.25.
    observed = pd.DataFrame({"tick": [2], "total": [6]})
    vary = {"rate": (0, 10), "limit": ("log", 100, 1000)}
    with pytest.warns(FormicaryWarning, match="limit"):
        posterior = formicary.calibrate(
            "counter.js", vary, observed=observed, noise={"total": 0.5}, ticks=2, runs=1500, jobs=1
        )
    assert posterior.columns.tolist() == ["rate", "limit", "weight", "distance", "seed"]
    rate = posterior.summary.set_index("parameter").loc["rate"]
    assert rate["mean"] == pytest.approx(np.average(posterior["rate"], weights=posterior["weight"]))
    assert rate["mean"] == pytest.approx(3, abs=0.3 * 0.25)
    assert len(posterior.runs) == 1500

    future = formicary.forecast("counter.js", posterior, ticks=10, draws=5, jobs=1)
    assert set(future["rate"]) <= set(posterior["rate"])
    assert future["total"].tolist() == pytest.approx((10 * future["rate"]).tolist())


@pytest.mark.filterwarnings("ignore::formicary.FormicaryWarning")
def test_a_list_of_values_is_a_prior_of_those_values():
    posterior = formicary.calibrate(
        "counter.js", {"rate": [1, 4, 2]}, targets={"total": 4}, ticks=1, runs=60, jobs=1
    )
    assert set(posterior.runs["rate"]) == {1, 2, 4}


def test_a_calibration_that_nothing_comes_near_is_an_error():
    with pytest.raises(FormicaryError, match="nothing came near"):
        formicary.calibrate(
            "counter.js", {"rate": (0, 1)}, targets={"total": (50, None)}, ticks=1, runs=200, jobs=1
        )
