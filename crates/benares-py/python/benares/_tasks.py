"""Fresh puzzles."""

from __future__ import annotations

import os
from typing import Any, Literal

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
    split: Literal["train", "test"] | None = None,
    repeat: Number | None = None,
    chat: bool = False,
    prompt: str | os.PathLike[str] | None = None,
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
        split: Draw only from this part of all puzzles. The parts share no puzzle, whatever the other arguments.
        repeat: Give each task so many times in a row. The repeats share a "task", and each has its own "id".
        chat: Give each prompt as a list of chat messages, so that a trainer applies the model's chat template.
        prompt: Your own wording, or the `Path` of a file that holds it. The placeholders are {disks}, {pegs},
            {peg_names}, {start}, {goal}, {start_stacks}, {goal_stacks}, {rules}, {optimal}, and {prompt} for the
            whole standard prompt.

    Raises:
        InputError: Fewer tasks exist; the message says how many.
    """
    keywords = {
        "disks": disks,
        "pegs": pegs,
        "distance": distance,
        "seed": seed,
        "split": split,
        "repeat": repeat,
        "chat": chat,
        "prompt": prompt,
        "memory": memory,
        "threads": threads,
    }
    made, notes = _native.tasks(how_many, options(None, None, from_, to, rules, peg_names, smallest_first), keywords)
    note(notes)
    return made
