"""A puzzle, and the questions that can be asked of it."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Any

from . import _native, _report
from ._answer import Pictured, brief
from ._cluster import Jobs
from ._game import Game
from ._position import Move, Position, position
from ._progress import Progress, Reporter
from ._results import Distance, Exploration, Hint
from ._solution import Solution
from ._types import CountLine, Format, Names, Number, PositionLike, Rules, Turns
from .errors import InputError, NoSolutionError, Note


def options(
    disks: object, pegs: object, from_: object, to: object, rules: object, peg_names: object, smallest_first: object
) -> dict[str, object]:
    """The options that describe a puzzle, by the names of a record's fields."""
    return {
        "disks": disks,
        "pegs": pegs,
        "from": from_,
        "to": to,
        "rules": rules,
        "peg_names": peg_names,
        "smallest_first": smallest_first,
    }


def note(notes: Iterable[str]) -> None:
    """Warn the user who called our caller."""
    for text in notes:
        warnings.warn(text, Note, stacklevel=3)


class Puzzle(Pictured):
    """A start, a goal and the rules between them. It is immutable, and notebooks show its start.

    Methods that may search take `memory` (bytes, or a size such as "2GB"; by default half of what is available),
    `threads` (by default all cores), `without` (methods to leave out: "pruning", "symmetry", "vectors", "regions",
    "diagram", "borders", "forecast") and `method` ("diagram", "borders" or "tiles", in place of the quickest).
    They release the GIL, stop at Ctrl-C, and raise `LimitError` where memory is short or the search is out of reach.

    Args:
        disks: How many disks. Not needed when a position shows it.
        pegs: From 3 to 255. By default what the names or stacks show, else 3.
        from_: The start: a peg for a whole tower, one peg a disk from the largest ("AACB" or a list), or stacks
            from bottom to top ([[4, 3], [1], [2]]). By default the first peg.
        to: The goal, likewise. By default the last peg.
        rules: "all" (the default), "linear", "cyclic", "star", or one-way edges such as "AB,BC,CA".
        peg_names: By default letters, or numbers from 1 beyond 26 pegs.
        smallest_first: Positions list the smallest disk first.

    Raises:
        InputError: The arguments make no puzzle.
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
    ) -> None:
        self._setup = _native.Setup(options(disks, pegs, from_, to, rules, peg_names, smallest_first))
        note(self._setup.notes)

    @classmethod
    def _of(cls, setup: _native.Setup) -> Puzzle:
        puzzle = object.__new__(cls)
        puzzle._setup = setup
        return puzzle

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> Puzzle:
        """The puzzle of a task or of a batch's record. Other fields are ignored."""
        setup = _native.record_setup(dict(record))
        note(setup.notes)
        return cls._of(setup)

    def to_record(self) -> dict[str, Any]:
        """The puzzle as plain values. With a "response" added, it is a record for `check_batch`."""
        return self._setup.options()

    @property
    def disks(self) -> int:
        """How many disks there are."""
        return self._setup.disks

    @property
    def pegs(self) -> int:
        """How many pegs there are."""
        return len(self.peg_names)

    @property
    def peg_names(self) -> list[str]:
        """The name of each peg."""
        return self._setup.peg_names

    @property
    def rules(self) -> str:
        """Which peg may feed which."""
        return str(self.to_record()["rules"])

    @property
    def from_(self) -> Position:
        """The start."""
        return position(self._setup, *self._setup.end(True))

    @property
    def to(self) -> Position:
        """The goal."""
        return position(self._setup, *self._setup.end(False))

    def position(self, state: PositionLike) -> Position:
        """Read a position of this puzzle."""
        return position(self._setup, *self._setup.read(state))

    def starting_at(self, state: PositionLike) -> Puzzle:
        """The same puzzle from another start."""
        return self._of(self._setup.starting_at(state))

    def distance(
        self,
        *,
        mod: Number | None = None,
        search: bool = False,
        solutions: bool = False,
        checkpoint: str | os.PathLike[str] | None = None,
        executor: Executor | None = None,
        progress: Callable[[Progress], object] | None = None,
        memory: Number | None = None,
        threads: Number | None = None,
        without: Names | None = None,
        method: str | None = None,
    ) -> Distance:
        """The fewest moves and how we know, as `benares count --json` gives them.

        Args:
            mod: Give remainders by this, which works for far more disks.
            search: Search exhaustively, even where a formula is known.
            solutions: Count the shortest solutions too.
            checkpoint: As for `explore`. The search then goes by regions, in far less memory.
            executor: Likewise.
            progress: As for `explore`.
        """
        keywords = {
            "mod": mod,
            "search": search,
            "solutions": solutions,
            **_resources(memory, threads, without, method),
        }
        with _long_search(checkpoint, executor, progress) as more:
            (moves, optimality, stats), ways = self._setup.count({**keywords, **more})
        return Distance(moves, optimality, ways, stats)

    def solve(
        self,
        *,
        memory: Number | None = None,
        threads: Number | None = None,
        without: Names | None = None,
        method: str | None = None,
    ) -> Solution:
        """A shortest solution, the same on every run.

        Raises:
            NoSolutionError: The rules cannot reach the goal.
        """
        return Solution(self._setup, _resources(memory, threads, without, method))

    def hint(
        self,
        *,
        memory: Number | None = None,
        threads: Number | None = None,
        without: Names | None = None,
        method: str | None = None,
    ) -> Hint:
        """Every first move that starts a shortest solution, and the distance."""
        (remaining, optimality, stats), moves = self._setup.hint(_resources(memory, threads, without, method))
        return Hint(remaining, [Move(*move) for move in moves], optimality, stats)

    def explore(
        self,
        *,
        farthest: bool = False,
        checkpoint: str | os.PathLike[str] | None = None,
        executor: Executor | None = None,
        progress: Callable[[Progress], object] | None = None,
        memory: Number | None = None,
        threads: Number | None = None,
        without: Names | None = None,
        method: str | None = None,
    ) -> Exploration:
        """How many positions lie at each distance from the start.

        Args:
            farthest: List the positions of the last layer.
            checkpoint: Save the work in this folder as it goes; the same call resumes from it.
            executor: Solve the search's regions on this `concurrent.futures.Executor`, such as Dask's
                `client.get_executor()`. If it does not tell how many cores it has, `threads` does.
            progress: Call this with a `Progress` about once a second; `print` will do.
        """
        keywords = {"farthest": farthest, **_resources(memory, threads, without, method)}
        with _long_search(checkpoint, executor, progress) as more:
            return Exploration(**self._setup.explore({**keywords, **more}))

    def check(
        self,
        response: _report.Response,
        *,
        strict: bool = False,
        attempts: bool = False,
        turns: Turns = "last",
        trace: bool = False,
        effort: Number | None = None,
        format: Format | None = None,
        template: str | None = None,
        count: CountLine | None = None,
        disk_names: Names | None = None,
        memory: Number | None = None,
        threads: Number | None = None,
    ) -> _report.Report:
        """Judge someone's moves. Bad moves, and text that holds none, get a report and raise nothing.

        Args:
            response: Text in any notation, as `str` or `bytes`, a `pathlib.Path` or an open file. Or an iterable of
                moves, each a `Move`, (disk, from, to), (from, to), a mapping, or a text such as "A->C". Or a list of
                chat messages, in which the assistant's last one is the answer.
            strict: Make no repairs: any text that is not a plain move is unreadable.
            attempts: Report on every list of moves in the text, those in the thinking too.
            turns: With "all", judge a conversation by all of the model's turns and its calls of tools that are moves,
                as one game.
            trace: Give the distance to the goal after every move.
            effort: The most work for each field of the report, in units of about a microsecond.
            format: Formats are known by sight, but "list" makes pegs count from 0 whatever their names.
            template: Every move must match this line, as for `Solution.text`.
            count: A line there, "first" or "last", must hold the number of moves.
            disk_names: Names for the disks, largest first.
        """
        keywords: dict[str, object] = {
            "strict": strict,
            "attempts": attempts,
            "turns": turns,
            "trace": trace,
            "effort": effort,
            "format": format,
            "template": template,
            "count": count,
            "disk_names": disk_names,
            "memory": memory,
            "threads": threads,
        }
        return _report.check(self._setup, response, keywords)

    def play(
        self,
        *,
        strict: bool = False,
        effort: Number | None = None,
        format: Format | None = None,
        disk_names: Names | None = None,
        memory: Number | None = None,
        threads: Number | None = None,
    ) -> Game:
        """A game at the start, to be played step by step. The arguments are those of `check`."""
        keywords: dict[str, object] = {
            "strict": strict,
            "effort": effort,
            "format": format,
            "disk_names": disk_names,
            "memory": memory,
            "threads": threads,
        }
        return Game(self._setup, keywords)

    def svg(self) -> str:
        """A picture of the start, in SVG."""
        return self.from_.svg()

    def __eq__(self, other: object) -> bool:
        return self.to_record() == other.to_record() if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash(repr(self.to_record()))

    def __repr__(self) -> str:
        given = {name: value for name, value in self.to_record().items() if value or name == "disks"}
        arguments = (f"{'from_' if name == 'from' else name}={brief(value)}" for name, value in given.items())
        return f"Puzzle({', '.join(arguments)})"


def _resources(memory: object, threads: object, without: object, method: object) -> dict[str, object]:
    return {"memory": memory, "threads": threads, "without": without, "method": method}


@contextmanager
def _long_search(
    checkpoint: object, executor: Executor | None, progress: Callable[[Progress], object] | None
) -> Iterator[dict[str, object]]:
    """The keywords of a search that may be long. However it ends, no job is left on the executor."""
    if progress is not None and not callable(progress):
        raise InputError("progress= must be a function, such as print")
    jobs = None if executor is None else Jobs(executor)
    try:
        yield {"checkpoint": checkpoint, "jobs": jobs, "progress": None if progress is None else Reporter(progress)}
    finally:
        if jobs is not None:
            jobs.cancel()


def count(
    disks: Number | None = None,
    pegs: Number | None = None,
    *,
    from_: PositionLike | None = None,
    to: PositionLike | None = None,
    rules: Rules | None = None,
    peg_names: Names | None = None,
    smallest_first: bool = False,
    mod: Number | None = None,
    search: bool = False,
    solutions: bool = False,
    checkpoint: str | os.PathLike[str] | None = None,
    executor: Executor | None = None,
    progress: Callable[[Progress], object] | None = None,
    memory: Number | None = None,
    threads: Number | None = None,
    without: Names | None = None,
    method: str | None = None,
) -> int:
    """The fewest moves, or with `solutions` the number of shortest solutions.

    The arguments are those of `Puzzle` and `Puzzle.distance`. A count that is only presumed comes with a `Note`.

    Raises:
        NoSolutionError: The rules cannot reach the goal.
    """
    if isinstance(disks, range) or (isinstance(disks, str) and ".." in disks):
        raise InputError("give one number of disks; for several, write [benares.count(n) for n in range(1, 13)]")
    setup = _native.Setup(options(disks, pegs, from_, to, rules, peg_names, smallest_first))
    note(setup.notes)
    found = Puzzle._of(setup).distance(
        mod=mod,
        search=search,
        solutions=solutions,
        checkpoint=checkpoint,
        executor=executor,
        progress=progress,
        memory=memory,
        threads=threads,
        without=without,
        method=method,
    )
    if found.moves is None:
        raise NoSolutionError(_native.NO_SOLUTION)
    if found.optimality == "presumed":
        note([f"{_native.PRESUMED}; search=True tests a small case"])
    return found.moves if found.solutions is None else found.solutions
