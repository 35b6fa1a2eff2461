"""How far a search has come."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta


@dataclass(frozen=True)
class Progress:
    """How far a search has come. It prints as one line, so `progress=print` shows it.

    Attributes:
        done: The share of the work that is done, from 0 to 1, or None while the search cannot tell.
        seconds_left: An estimate at the pace of this run, or None while there is none.
        depth: The distance, or the eccentricity of a complete search, is proved to be at least this.
        memory: The bytes that the search holds in this process.
    """

    done: float | None
    seconds_left: float | None
    depth: int
    memory: int

    def __str__(self) -> str:
        share = "" if self.done is None else f"{self.done:.1%} done, "
        left = "" if self.seconds_left is None else f", {timedelta(seconds=round(self.seconds_left))} left"
        return f"{share}depth {self.depth}, {self.memory / 1e6:,.0f} MB{left}"


class Reporter:
    """Adds the time left to a search's figures, and tells the user's function."""

    def __init__(self, tell: Callable[[Progress], object]) -> None:
        self._tell = tell
        #: When the search first told its share done, and that share, which may have come from a checkpoint.
        self._first: tuple[float, float] | None = None

    def __call__(self, done: float | None, depth: int, memory: int) -> None:
        now, left = time.monotonic(), None
        if done is not None:
            if self._first is None or done < self._first[1]:
                self._first = (now, done)
            since, first = self._first
            # A share that has hardly moved would give a time too long for `timedelta`, and mean nothing.
            left = (now - since) * (1 - done) / (done - first) if done - first > 1e-6 else None
        self._tell(Progress(done, left, depth, memory))
