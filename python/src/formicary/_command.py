"""Running one `formicary` command to its end."""

from collections.abc import Callable, Iterable
from typing import Any

from ._process import Process, failure_in, print_note
from ._progress import Progress


def run_command(
    arguments: Iterable[str],
    *,
    progress: bool = False,
    on_text: Callable[[str], None] = print_note,
    on_record: Callable[[dict[str, Any]], None] = lambda record: None,
) -> Any:
    """Gives what the command prints for `--json`, if it takes that option."""
    result = None
    with Process(arguments, on_text) as process, Progress(progress) as bar:
        while (record := process.receive()) is not None:
            if "failure" in record:
                raise failure_in(record)
            if "progress" in record:
                bar.show(**record["progress"])
            on_record(record)
            result = record.get("result", result)
        # A command exits with 1 if all its runs fail, and then its manifest says why.
        if process.exit_code() not in (0, 1):
            raise process.crash()
    return result
