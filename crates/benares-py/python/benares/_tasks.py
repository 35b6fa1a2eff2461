"""Fresh puzzles."""

from __future__ import annotations

from typing import Any

from . import _native
from ._puzzle import note, options
from ._types import Names, Number, PositionLike, Rules


def tasks(
    how_many: Number,
    disks: Number | range | None = None,
    pegs: Number | range | None = None,
    *,
    from_: PositionLike | None = None,
    to: PositionLike | None = None,
    rules: Rules | None = None,
    peg_names: Names | None = None,
    smallest_first: bool = False,
    distance: Number | None = None,
    seed: Number = 0,
    memory: Number | None = None,
    threads: Number | None = None,
) -> list[dict[str, Any]]:
    """Distinct puzzles, each with a "prompt" and its "optimal" length.

    Each is a plain dictionary: a row for a data set, and with a "response" added a record for `check_batch`.
    The arguments are those of `Puzzle`, but for these.

    Args:
        how_many: How many tasks.
        disks: A number, a `range`, or a range as the command reads it, with both ends included: "3..8".
        pegs: Likewise.
        from_: Also "random" for any position, or "tower" for a tower on any peg.
        to: Likewise.
        distance: Start exactly this many moves from the goal, which must be fixed.
        seed: The same seed and arguments give the same tasks on every machine.

    Raises:
        InputError: Fewer tasks exist; the message says how many.
    """
    keywords = {"disks": disks, "pegs": pegs, "distance": distance, "seed": seed, "memory": memory, "threads": threads}
    made, notes = _native.tasks(how_many, options(None, None, from_, to, rules, peg_names, smallest_first), keywords)
    note(notes)
    return made
