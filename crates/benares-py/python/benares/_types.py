"""The kinds of value that the options take, and that answers hold."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, SupportsIndex, Union

if TYPE_CHECKING:
    from ._position import Position

#: An integer, or a number as the command reads it: "2^64-1".
Number = Union[SupportsIndex, str]
Peg = Union[str, int]
#: A peg for a whole tower, one peg a disk, or stacks from bottom to top.
PositionLike = Union[Peg, Sequence[Peg], Sequence[Sequence[int]], "Position"]
#: "all", "linear", "cyclic", "star", or one-way edges.
Rules = Union[str, Sequence[str], Sequence[Sequence[Peg]]]
#: A sequence, or a comma list.
Names = Union[str, Sequence[Peg]]

Format = Literal["sentence", "arrow", "list", "csv", "pddl", "json"]
CountLine = Literal["first", "last"]
Turns = Literal["last", "all"]
Optimality = Literal["proved", "searched", "presumed"]
Verdict = Literal["optimal", "solved", "unfinished", "illegal", "unreadable"]
#: What a search did: `method`, `states`, `effort`, `memory`, and figures that belong to the method.
Stats = dict[str, Union[str, int]]
