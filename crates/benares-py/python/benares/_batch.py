"""Verdicts on many answers, each to a puzzle of its own."""

from __future__ import annotations

import contextlib
import itertools
import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import IO, Any

from . import _native
from ._answer import Answer
from ._puzzle import options
from ._report import Report, blocks, fields_of
from ._types import CountLine, Format, Names, Number, PositionLike, Rules, Turns
from .errors import InputError

# Only so many records are copied at once.
_RECORDS_A_CALL = 2048


@dataclass(frozen=True, repr=False)
class RecordReport(Report):
    """The report on a record of a batch.

    Attributes:
        id: The record's "id", or None.
        kept: The fields that `keep` names, None where the record lacks them.
        error: Always None, unlike that of a `BadRecord`.
    """

    id: Any
    kept: dict[str, Any]
    error: None = None


@dataclass(frozen=True, repr=False)
class BadRecord(Answer):
    """A record of a batch that could not be judged. It is false.

    Attributes:
        id: The record's "id", or None.
        kept: The fields that `keep` names, None where the record lacks them.
        error: What is wrong with it.
        verdict: Always None.
    """

    id: Any
    kept: dict[str, Any]
    error: str
    verdict: None = None

    def __bool__(self) -> bool:
        return False


def check_batch(
    records: Iterable[Mapping[str, Any] | str] | str | os.PathLike[str] | IO[str] | IO[bytes],
    *,
    keep: str | Sequence[str] = (),
    disks: Number | None = None,
    pegs: Number | None = None,
    from_: PositionLike | None = None,
    to: PositionLike | None = None,
    rules: Rules | None = None,
    peg_names: Names | None = None,
    disk_names: Names | None = None,
    smallest_first: bool = False,
    strict: bool = False,
    attempts: bool = False,
    turns: Turns = "last",
    trace: bool = False,
    effort: Number | None = None,
    format: Format | None = None,
    template: str | None = None,
    count: CountLine | None = None,
    memory: Number | None = None,
    threads: Number | None = None,
) -> list[RecordReport | BadRecord]:
    """Judge records on all cores, and return their reports in order. A bad record spoils only its own.

    The arguments of `Puzzle` stand in for the fields that a record leaves out. The rest are those of `Puzzle.check`.

    Args:
        records: Mappings with the fields "id", "disks", "pegs", "peg_names", "disk_names", "from", "to", "rules" and
            "response". Or such lines of JSON, a pandas data frame, or a file of JSON Lines or CSV, open or by its path.
        keep: Fields to copy from each record to its report's `kept`.
    """
    defaults = options(disks, pegs, from_, to, rules, peg_names, smallest_first)
    names = keep.split(",") if isinstance(keep, str) else list(keep)
    keywords = {
        "keep": names,
        "disk_names": disk_names,
        "strict": strict,
        "attempts": attempts,
        "turns": turns,
        "trace": trace,
        "effort": effort,
        "format": format,
        "template": template,
        "count": count,
        "memory": memory,
        "threads": threads,
    }
    if isinstance(records, (str, os.PathLike)):
        with open(records, "rb") as file:
            return _check_file(file, defaults, keywords)
    if hasattr(records, "read") and not hasattr(records, "iterrows"):
        return _check_file(records, defaults, keywords)
    reports = []
    for record, outcome in outcomes(_rows(records), defaults, keywords):
        fields = record if isinstance(record, Mapping) else {}
        reports.append(_report(outcome, _field(fields, "id"), {name: _field(fields, name) for name in names}))
    return reports


def _check_file(
    file: Any, defaults: Mapping[str, object], keywords: Mapping[str, object]
) -> list[RecordReport | BadRecord]:
    return [
        _report(outcome, json.loads(label), {name: json.loads(value) for name, value in kept})
        for outcome, (label, kept) in _native.check_file(blocks(file), defaults, keywords)
    ]


def _field(fields: Mapping[str, Any], name: str) -> Any:
    """A field under any spelling of its name, as in a file."""
    if name in fields:
        return fields[name]
    wanted = _native.field_name(name)
    return next((value for title, value in fields.items() if _native.field_name(title) == wanted), None)


def outcomes(
    records: Iterable[object], defaults: Mapping[str, object], keywords: Mapping[str, object]
) -> Iterator[tuple[object, _native.Report | _native.Refusal]]:
    """Each record, with its report or what is wrong with it."""
    records = iter(records)
    while some := list(itertools.islice(records, _RECORDS_A_CALL)):
        yield from zip(some, _native.check_records(some, defaults, keywords))


def _rows(records: Any) -> Iterable[object]:
    if isinstance(records, Mapping):
        raise InputError("records must be a list of records; put a single one in a list")
    rows = records.to_dict("records") if hasattr(records, "iterrows") else records
    return (_fields(row) for row in rows if not (isinstance(row, str) and row.isspace()))


def _fields(row: Any) -> object:
    """A line of JSON, or a row of a data frame, as a mapping. The engine says what is wrong with anything else."""
    if isinstance(row, str):
        with contextlib.suppress(ValueError, RecursionError):
            return json.loads(row.lstrip("\ufeff"))
    return row.to_dict() if hasattr(row, "to_dict") else row


def _report(outcome: _native.Report | _native.Refusal, label: object, kept: dict[str, Any]) -> RecordReport | BadRecord:
    if isinstance(outcome, _native.Refusal):
        return BadRecord(label, kept, outcome.message)
    return RecordReport._of({**fields_of(outcome), "id": label, "kept": kept, "error": None})
