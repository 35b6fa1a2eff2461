"""A puzzle that is played step by step."""

from __future__ import annotations

import copy
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from . import _native
from ._answer import Answer, Pictured
from ._position import Position, position
from ._report import Report, fields_of


@dataclass(frozen=True, repr=False)
class Ruling(Answer):
    """What came of a step of a game. It is true if the step was made.

    Attributes:
        legal: Whether the step was made. If not, nothing has changed.
        reason: Why it was not.
        moves: The moves that it made.
        state: Where the disks stand now.
        remaining: The distance to the goal, or None if that cannot be reached or finding out would pass the effort.
        solved: Whether the disks stand at the goal.
    """

    legal: bool
    reason: str | None
    moves: int
    state: str
    remaining: int | None
    solved: bool

    def __bool__(self) -> bool:
        return self.legal


class Game(Pictured):
    """A puzzle in play, from `Puzzle.play`. Notebooks show its position. It serves one thread at a time."""

    def __init__(self, setup: _native.Setup, keywords: dict[str, object]) -> None:
        self._game = _native.Game(setup, keywords)
        self._keywords = keywords
        # A pickle holds the steps that stand, and makes them again.
        self._steps: list[Any] = []

    def step(self, move: str | Sequence[Any] | Mapping[str, Any]) -> Ruling:
        """Make a step. One that is illegal or unreadable changes nothing, and raises nothing.

        Args:
            move: A `Move`, (disk, from, to), (from, to) or a mapping. Or a text, which is read as `Puzzle.check` reads
                an answer. If it holds several moves, all of them are made or none.
        """
        reason, moves, state, remaining, solved = self._game.step(move)
        legal = reason is None
        if legal:
            self._steps.append(move if isinstance(move, (str, tuple)) else copy.copy(move))
        return Ruling._of(
            {"legal": legal, "reason": reason, "moves": moves, "state": state, "remaining": remaining, "solved": solved}
        )

    def undo(self) -> bool:
        """Take back the last step that was made, and say whether there was one."""
        del self._steps[-1:]
        return self._game.undo()

    @property
    def position(self) -> Position:
        """Where the disks stand."""
        return position(self._game.setup, *self._game.position())

    def report(self) -> Report:
        """The report on the moves that stand. Steps that were refused or taken back have no part in it."""
        return Report._of(fields_of(self._game.report()))

    def svg(self) -> str:
        """A picture of the position, in SVG."""
        return self.position.svg()

    def __reduce__(self) -> tuple[object, ...]:
        return Game, (self._game.setup, self._keywords), list(self._steps)

    def __setstate__(self, steps: list[Any]) -> None:
        for step in steps:
            self.step(step)

    def __repr__(self) -> str:
        return f"<Game at {self.position.state!r} after {len(self._steps)} steps>"
