"""A row for each group of reports."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from . import _native
from ._answer import Pictured
from ._batch import BadRecord, RecordReport
from .errors import InputError, LimitError

# These are known from a report's puzzle, and need not be kept.
_FROM_THE_PUZZLE = ("disks", "pegs", "distance")


class Summary(list[dict[str, Any]], Pictured):
    """The rows of `summarize`, as dictionaries. Its `str` is the command's table, and notebooks show its plot."""

    _text: str
    _csv: str
    _plot: tuple[str | None, str | None]

    def __str__(self) -> str:
        return self._text.rstrip("\n")

    def csv(self) -> str:
        """The table as `benares check --batch --summary` writes it to a pipe."""
        return self._csv

    def svg(self) -> str:
        """A plot in SVG of accuracy against disks, with a line for each group of the other fields."""
        svg, refusal = self._plot
        if svg is None:
            raise LimitError(refusal)
        return svg


def summarize(reports: Iterable[RecordReport | BadRecord], by: str | Sequence[str] = "disks") -> Summary:
    """Sum up the reports of `check_batch`, with a row for each group that agrees in some fields.

    A row has those fields; "answers"; the share of each verdict; "accuracy", the share that solve the puzzle, with its
    95% interval in "accuracy_low" and "accuracy_high"; "failure_move", the median move at which failures first went
    wrong; the mean "reward"; and "errors", the number of bad records.

    Args:
        reports: What `check_batch` gave.
        by: Any of "disks", "pegs", "distance" (the fewest moves), "id", and the fields that the batch kept.
    """
    names = by.split(",") if isinstance(by, str) else list(by)
    judged = []
    for report in reports:
        fields = {"id": report.id, **report.kept}
        for name in names:
            if name not in fields and name not in _FROM_THE_PUZZLE:
                raise InputError(f"the reports have no field {name!r}; give check_batch keep={name!r}")
        own = {name: _label(fields.get(name)) for name in names}
        judged.append((report._judged if isinstance(report, RecordReport) else None, own))
    columns, text, csv, plot = _native.summarize(judged, names)
    summary = Summary(dict(zip(columns, row)) for row in zip(*columns.values()))
    summary._text, summary._csv, summary._plot = text, csv, plot
    return summary


def _label(value: object) -> object:
    """A value that JSON can hold, so that two dates are not taken for one."""
    is_plain = value is None or isinstance(value, (str, int, float, list, tuple, dict)) or hasattr(value, "tolist")
    return value if is_plain or type(value).__name__ == "NAType" else str(value)
