"""A reward for training language models, which only progress toward the goal can raise."""

from __future__ import annotations

import math
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Union

from . import _native
from ._batch import outcomes
from ._puzzle import options
from ._types import Format, Names, Number, PositionLike, Rules
from .errors import InputError, LimitError, NoSolutionError, Note

#: Plain text, or the messages of a conversation, as mappings or as objects with a role and a content.
Completion = Union[str, Sequence[Any], Mapping[str, Any], None]

_MORE_EFFORT = "use benares.Reward(effort=...) with a larger effort, or smaller puzzles"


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
        disk_names: Names | None = None,
        smallest_first: bool = False,
        effort: Number | None = None,
        format: Format | None = None,
        memory: Number | None = None,
        threads: Number | None = None,
    ) -> None:
        # Trainers label their logs with this.
        self.__name__ = "benares_reward"
        self._defaults = options(disks, pegs, from_, to, rules, peg_names, smallest_first)
        self._keywords = {
            "effort": effort,
            "format": format,
            "disk_names": disk_names,
            "memory": memory,
            "threads": threads,
        }

    def __call__(self, /, completions: Iterable[Completion], **columns: Any) -> list[float | None]:
        """Score completions, as `reward` does."""
        if isinstance(completions, (str, Mapping)):
            raise InputError("completions must be a list; put a single one in a list")
        records: list[dict[str, Any]] = [{"response": _messages(completion)} for completion in completions]
        settings = {name: setting for name in columns if (setting := _native.setting_of(name))}
        for name in settings:
            for record, value in zip(records, _column(name, columns[name], len(records))):
                record[name] = value
        # In a data set of several tasks, the rows of the others have gaps in these columns.
        sizes = [name for name, setting in settings.items() if setting in ("disks", "from", "to")]
        prompts = _column("prompts", columns.get("prompts", columns.get("prompt")), len(records))
        asks_for_tags = ["<answer>" in str(prompt).lower() for prompt in prompts]
        scores: list[float | None] = [None] * len(records)
        for needs_block in set(asks_for_tags):
            rows = [index for index, asks in enumerate(asks_for_tags) if asks == needs_block]
            keywords = {**self._keywords, "own_names_only": True, "needs_answer_block": needs_block}
            for index, (_, outcome) in zip(rows, outcomes([records[row] for row in rows], self._defaults, keywords)):
                has_no_puzzle = isinstance(outcome, _native.Refusal) and outcome.has_no_puzzle
                if not (has_no_puzzle and any(_is_gap(records[index][name]) for name in sizes)):
                    scores[index] = _score(outcome, f"completion {index}")
        return scores


def reward(completions: Iterable[Completion], **columns: Any) -> list[float | None]:
    """Score completions from 0 to 1, in the shape that TRL's trainers call.

    With D the fewest moves, R the distance left where legal play ends, and M the moves played:

        solved:     1/2 + 1/2 * D / M, which is 1 only for an optimal answer
        otherwise:  1/2 * max(0, D - R) / D

    Which moves count depends on the text alone, as in `check`. Pegs must have the puzzle's own names or numbers, and
    where a row's prompt asks for `<answer>` tags, only a closed block counts.

    Args:
        completions: Each is a text, or a list of messages in which the assistant's last one is the answer.
        columns: The data set's columns, with a value for each completion. They describe the puzzles as the fields of
            a record do: "disks", "pegs", "from", "to", "rules" and so on. Of the others, only "prompts" or "prompt"
            is read.

    Returns:
        A score for each completion. It is None, which TRL leaves out, for a row of another task, which has None in
        place of a puzzle. It is also None, with a `Note`, where R is out of reach.

    Raises:
        InputError: A row describes its puzzle wrongly, or no column describes one.
        NoSolutionError: A row's puzzle has no solution.
        LimitError: D is out of reach. `Reward(effort=...)` searches further.
    """
    return Reward()(completions, **columns)


def _messages(completion: Any) -> object:
    """The completion as a conversation, so that nothing in a model's own text can pass for one."""
    if hasattr(completion, "tolist"):
        completion = completion.tolist()
    if isinstance(completion, str) or _is_gap(completion) or completion in ([], (), {}):
        return {"role": "assistant", "content": completion if isinstance(completion, str) else ""}
    if (conversation := _native.conversation(completion)) is None:
        raise InputError("a completion must be text, or a list of messages with a role and content")
    return conversation


def _is_gap(value: object) -> bool:
    """Whether a value is None, or what a data frame has in its place."""
    return value is None or (isinstance(value, float) and math.isnan(value)) or type(value).__name__ == "NAType"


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


def _score(outcome: _native.Report | _native.Refusal, which: str) -> float | None:
    if isinstance(outcome, _native.Refusal):
        if not outcome.is_past_limit:
            raise InputError(f"{which}: {outcome.message}")
        warnings.warn(f"a completion gets None: {outcome.message}", Note, stacklevel=3)
        return None
    report = outcome.fields()
    if "optimal" in report["unknown"]:
        raise LimitError(f"{which}: the distance to the goal from the start is out of reach; {_MORE_EFFORT}")
    if "remaining" in report["unknown"]:
        note = f"a completion gets None, since the distance from where its moves end is out of reach; {_MORE_EFFORT}"
        warnings.warn(note, Note, stacklevel=3)
        return None
    if report["optimal"] is None:
        raise NoSolutionError(f"{which}: {_native.NO_SOLUTION}")
    return outcome.reward()
