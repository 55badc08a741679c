"""Running an experiment's command, and reading the files that it writes."""

import contextlib
import json
import tempfile
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from ._command import run_command
from ._errors import FormicaryError, FormicaryWarning
from ._frames import read_csv
from ._options import Arguments, File, path_text
from ._process import print_note

WARNING = "warning: "
# The command's news of its success, which a result makes needless.
SUCCESS = ("Finished ", "Wrote ")


class Results(pd.DataFrame):
    """An experiment's rows. A table that is derived from it is a plain DataFrame.

    Attributes:
        summary: Means with their 95% intervals, or a sensitivity analysis's indices.
        manifest: How the rows were made: the whole plan, the version, and the first failures.
        tables: The tables that a sweep was asked to record, by name.
    """

    _metadata = ["summary", "manifest", "tables"]  # noqa: RUF012 - pandas declares it so
    summary: pd.DataFrame
    manifest: dict[str, Any]
    tables: dict[str, pd.DataFrame]


class Posterior(Results):
    """A calibration's particles: the varied parameters, `weight`, `distance` and `seed`.

    Attributes:
        summary: Each parameter's weighted `mean`, `sd`, `median`, and 95% `low` and `high`.
        band: The observations beside the range of fresh runs from the posterior.
        runs: Every run that was made.
        diagnostics: How far to trust it, as `formicary calibrate --json` gives it.
    """

    _metadata = [*Results._metadata, "band", "runs", "diagnostics"]  # noqa: RUF012
    band: pd.DataFrame
    runs: pd.DataFrame
    diagnostics: dict[str, Any]


class Study:
    """One command and its files. Without `out`, they last only as long as `scratch` does."""

    def __init__(self, scratch: Path, out: File | None, progress: bool) -> None:
        self._scratch = scratch
        self._is_kept = out is not None
        self._progress = progress
        self._out = scratch / "out.csv" if out is None else Path(path_text(out))
        # A manifest names its inputs, so those of a kept experiment are kept beside it.
        self.arguments = Arguments(_beside(self._out, ".inputs"))
        self.arguments.add("out", str(self._out))
        self.arguments.add("summary", str(scratch / "summary.csv"))
        # The columns that hold texts, even if those look like numbers.
        self._texts = ["treatment"]
        self._table_files: dict[str, Path] = {}
        self._warnings: list[str] = []

    def add_table_output(self, name: str) -> None:
        self._table_files[name] = _beside(self._out, f".{name}.csv")
        self.arguments.add("table", f"{name}={self._table_files[name]}")

    def results(self, command: str, target: File) -> Results:
        self._run(command, target)
        results = Results(self._read(self._out))
        results.manifest = _checked_manifest(self._out)
        results.summary = self._read(self._scratch / "summary.csv")
        results.tables = {name: self._read(path) for name, path in self._table_files.items()}
        return results

    def posterior(self, command: str, target: File) -> Posterior:
        band = self._scratch / "band.csv"
        self.arguments.add("band", str(band))
        self.arguments.add_switch("json", True)
        diagnostics = self._run(command, target)
        runs = _beside(self._out, ".runs.csv")
        manifest = _checked_manifest(runs)
        posterior = Posterior(self._read(self._out))
        posterior.manifest = manifest
        posterior.tables = {}
        posterior.summary = self._read(self._scratch / "summary.csv")
        posterior.band = self._read(band) if band.exists() else pd.DataFrame()
        posterior.runs = self._read(runs)
        posterior.diagnostics = diagnostics
        return posterior

    def _run(self, command: str, target: File) -> Any:
        words = [command, *self.arguments.words, "--", path_text(target)]
        try:
            result = run_command(
                words,
                progress=self._progress,
                on_text=self._pass_on,
                on_record=lambda record: self._texts.extend(record.get("texts", [])),
            )
        except KeyboardInterrupt:
            if self._is_kept:
                print_note(f"The finished runs are in {self._out}. The same call goes on.\n")
            raise
        finally:
            for text in self._warnings:
                warnings.warn(text, FormicaryWarning, stacklevel=4)
        if not (self._scratch / "summary.csv").exists():
            raise FormicaryError("the engine's process ended before it had finished", "crash")
        return result

    def _pass_on(self, text: str) -> None:
        """Keeps warnings for the end, and leaves out news of files that the user never sees."""
        if text.startswith(WARNING):
            self._warnings.append(text.removeprefix(WARNING).strip())
        elif self._scratch.name not in text and not text.startswith(SUCCESS):
            print_note(text)

    def _read(self, path: Path) -> pd.DataFrame:
        return read_csv(path, self._texts)


@contextlib.contextmanager
def open_study(out: File | None, progress: bool) -> Iterator[Study]:
    with tempfile.TemporaryDirectory(prefix="formicary-") as scratch:
        yield Study(Path(scratch), out, progress)


def _beside(rows: Path, ending: str) -> Path:
    return rows.with_name(rows.name.removesuffix(".csv") + ending)


def _checked_manifest(rows: Path) -> dict[str, Any]:
    """Failed runs are a warning, and an error if no other run is left."""
    manifest: dict[str, Any] = json.loads(_beside(rows, ".manifest.json").read_bytes())
    failed, finished = manifest["failed"], manifest["finished"]
    if failed == 0:
        return manifest
    first = manifest["failures"][0]
    cause = f"The first had seed {first['seed']}: {first['error']}"
    if failed == finished:
        raise FormicaryError(f"every run failed. {cause}", "model")
    message = f"{failed} of {finished} runs failed, and their rows have no tick. {cause}"
    warnings.warn(message, FormicaryWarning, stacklevel=4)
    return manifest
