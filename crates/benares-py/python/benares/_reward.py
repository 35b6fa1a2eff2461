"""A reward for training language models, which only progress toward the goal can raise."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Union

from . import _native
from ._batch import outcomes
from ._puzzle import options
from ._types import Format, Names, Number, PositionLike, Rules
from .errors import InputError, LimitError, NoSolutionError

#: Plain text, or the messages of a conversation.
Completion = Union[str, Sequence[Mapping[str, Any]], Mapping[str, Any], None]


class Reward:
    """`reward` with settings of its own. A trainer calls it in the same way, and it pickles.

    The arguments of `Puzzle` stand in for the columns that the data set lacks. The rest are those of `Puzzle.check`.
    """

    def __init__(
        self,
        disks: Number | None = None,
        pegs: Number | None = None,
        *,
        from_: PositionLike | None = None,
        to: PositionLike | None = None,
        rules: Rules | None = None,
        peg_names: Names | None = None,
        smallest_first: bool = False,
        effort: Number | None = None,
        format: Format | None = None,
        memory: Number | None = None,
        threads: Number | None = None,
    ) -> None:
        # Trainers label their logs with this.
        self.__name__ = "benares_reward"
        self._defaults = options(disks, pegs, from_, to, rules, peg_names, smallest_first)
        self._keywords = {"blind": True, "effort": effort, "format": format, "memory": memory, "threads": threads}

    def __call__(self, /, completions: Iterable[Completion], **columns: Any) -> list[float]:
        """Score completions, as `reward` does."""
        if isinstance(completions, (str, Mapping)):
            raise InputError("completions must be a list; put a single one in a list")
        records: list[dict[str, Any]] = [{"response": _said(completion)} for completion in completions]
        for name, values in columns.items():
            if _native.is_puzzle_field(name):
                for record, value in zip(records, _column(name, values, len(records))):
                    record[name] = value
        judged = outcomes(records, self._defaults, self._keywords)
        return [_score(outcome, f"completion {index}") for index, (_, outcome) in enumerate(judged)]


def reward(completions: Iterable[Completion], **columns: Any) -> list[float]:
    """Score completions from 0 to 1, in the shape that TRL's trainers call.

    With D the fewest moves, R the distance left where legal play ends, and M the moves played:

        solved:     1/2 + 1/2 * D / M, which is 1 only for an optimal answer
        otherwise:  1/2 * max(0, D - R) / D

    Which moves count depends on the text alone, so a completion gains nothing by offering a choice of moves or lists.

    Args:
        completions: Each is a text, or a list of messages in which the assistant's last one is the answer.
        columns: The data set's columns, with a value for each completion. "disks", "pegs", "from", "to", "rules",
            "peg_names" and "smallest_first" describe the puzzles, as `tasks` gives them. All others are ignored.

    Raises:
        InputError: A row describes no puzzle.
        NoSolutionError: A row's puzzle has no solution.
        LimitError: D or R is out of reach. `Reward(effort=...)` searches further.
    """
    return Reward()(completions, **columns)


def _said(completion: Completion) -> str:
    if not completion or isinstance(completion, str):
        return str(completion or "")
    if (said := _native.last_answer(completion)) is None:
        raise InputError("a completion must be text, or a list of messages with a role and content")
    return said


def _column(name: str, values: Any, rows: int) -> Sequence[object]:
    """A value for each row. A lone word or number stands for all of them."""
    if hasattr(values, "tolist"):
        values = values.tolist()
    if isinstance(values, str) or not isinstance(values, Iterable):
        return [values] * rows
    column = list(values)
    if len(column) != rows:
        raise InputError(f"the column {name} has {len(column)} values for {rows} completions; give one for each")
    return column


def _score(outcome: _native.Report | str, which: str) -> float:
    if isinstance(outcome, str):
        raise InputError(f"{which}: {outcome}")
    report = outcome.fields()
    for field, place in (("optimal", "the start"), ("remaining", "where its moves end")):
        if field in report["unknown"]:
            advice = "use benares.Reward(effort=...) with a larger effort, or smaller puzzles"
            raise LimitError(f"{which}: the distance to the goal from {place} is out of reach; {advice}")
    optimal: int | None = report["optimal"]
    remaining: int | None = report["remaining"]
    moves: int = report["moves"]
    if optimal is None:
        raise NoSolutionError(f"{which}: {_native.NO_SOLUTION}")
    if report["verdict"] == "optimal":
        return 1.0
    if remaining is None or remaining >= optimal:
        return 0.0
    gained = (optimal - remaining) / optimal
    return (gained + (optimal / moves if report["verdict"] == "solved" else 0)) / 2
