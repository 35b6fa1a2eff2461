"""The puzzle as a Gymnasium environment. It needs the extra `benares[gym]`.

Importing this module registers `benares/Hanoi-v0`.
"""

from __future__ import annotations

from typing import Any

try:
    import gymnasium
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError("benares.gym needs Gymnasium: pip install 'benares[gym]'", name=missing.name) from None
import numpy as np
from numpy.typing import NDArray

from . import _native
from ._answer import LongInt
from ._position import Position
from ._puzzle import Puzzle
from ._types import Names, Number, PositionLike, Rules
from .errors import InputError, LimitError, NoSolutionError

__all__ = ["HanoiEnv"]

Observation = NDArray[np.int64]

# Random starts that are tried under rules that strand disks.
_MOST_DRAWS = 10_000


class HanoiEnv(gymnasium.Env[Observation, np.int64]):
    """An episode is one attempt at a puzzle.

    An observation is the peg of each disk, largest first, with pegs from 0. An action is an index into `edges`.
    Every step is rewarded with -1, so the best return is minus the distance, and an illegal action moves nothing.
    The episode ends only at the goal; `gymnasium.make` takes `max_episode_steps` to cut it short.

    `info` holds "action_mask", with 1 for each legal action, and "distance", the exact number of moves to the goal,
    which is -1 where one-way rules have cut it off.

    The arguments are those of `benares.Puzzle`. `from_` may also be "random", for a new start at each reset.
    Without any of `disks`, `from_` and `to` there are 3 disks.

    Attributes:
        puzzle: The puzzle of this episode.
        edges: For each action, the peg that a disk leaves and the peg that it lands on.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012 - Gymnasium declares it so.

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
        render_mode: str | None = None,
    ) -> None:
        self._random_start = isinstance(from_, str) and from_.lower() == "random"
        from_ = None if self._random_start else from_
        disks = 3 if disks is None and from_ is None and to is None else disks
        self.puzzle = Puzzle(
            disks, pegs, from_=from_, to=to, rules=rules, peg_names=peg_names, smallest_first=smallest_first
        )
        if self.puzzle.disks == 0:
            raise InputError("an environment needs at least one disk")
        if render_mode not in (None, "ansi"):
            raise InputError(f"there is no render mode {render_mode!r}; use 'ansi', or env.position.svg()")
        self.render_mode = render_mode
        self._engine = _native.Environment(self.puzzle._setup)
        self._pegs = self._engine.start
        self._movable = self._engine.movable(self._pegs)
        self._distance = -1
        self.edges = self._engine.edges
        self._has_long_distances = self._distances_are_long()
        self.observation_space = gymnasium.spaces.MultiDiscrete([self.puzzle.pegs] * self.puzzle.disks)
        self.action_space = gymnasium.spaces.Discrete(len(self.edges))

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        # 0.1 stored the engine under the name of a game.
        if "_game" in state:
            self._engine = _native.Environment(vars(self).pop("_game").setup)
            self._has_long_distances = self._distances_are_long()

    @property
    def position(self) -> Position:
        """Where the disks are now."""
        return self.puzzle.position(self._engine.state(self._pegs))

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each legal action, as in `info`."""
        return np.array([disk > 0 for disk in self._movable], dtype=np.int8)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start an episode. The option "from" gives it a start of its own: a position, or an observation."""
        super().reset(seed=seed)
        start = (options or {}).get("from")
        if start is None and self._random_start:
            self._draw_start()
        else:
            self._enter(self._engine.start if start is None else self._read(start))
        if self._distance < 0:
            raise NoSolutionError(_native.NO_SOLUTION)
        self.puzzle = self.puzzle.starting_at(self._engine.state(self._pegs))
        return self._observe()

    def step(self, action: np.int64 | int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Make a move, if it is legal."""
        if not 0 <= action < len(self.edges):
            raise InputError(f"there is no action {action}; give 0 to {len(self.edges) - 1}")
        if disk := self._movable[action]:
            pegs = self._pegs.copy()
            pegs[-disk] = self.edges[action][1]
            self._enter(pegs)
        observation, info = self._observe()
        return observation, -1.0, self._distance == 0, False, info

    def render(self) -> Any:
        """The position in plain text, if the render mode is "ansi"."""
        return self.position.draw() if self.render_mode == "ansi" else None

    def _distances_are_long(self) -> bool:
        """A vector of environments packs a plain `int` into 64 bits, and any other type as an object."""
        allows_all = len(self.edges) == self.puzzle.pegs * (self.puzzle.pegs - 1)
        return bool((2 if allows_all else 3) ** self.puzzle.disks > 2**63)

    def _read(self, start: Any) -> list[int]:
        is_array = isinstance(start, np.ndarray) and start.dtype.kind in "iu"
        # Where the pegs have numbers for names, those in a plain list are names.
        has_numbers = any(name.strip().isdigit() for name in self.puzzle.peg_names)
        is_list = isinstance(start, (list, tuple)) and all(isinstance(peg, (int, np.integer)) for peg in start)
        if (is_array or (is_list and not has_numbers)) and self.observation_space.contains(np.asarray(start, np.int64)):
            return [int(peg) for peg in start]
        return self._engine.read(start)

    def _draw_start(self) -> None:
        for _ in range(_MOST_DRAWS):
            self._enter(self.np_random.integers(self.puzzle.pegs, size=self.puzzle.disks).tolist())
            if self._distance > 0:
                return
        raise LimitError(f"under these rules {_MOST_DRAWS} random starts had no solution; give from_")

    def _enter(self, pegs: list[int]) -> None:
        distance = self._engine.distance(pegs)
        self._pegs, self._movable = pegs, self._engine.movable(pegs)
        self._distance = -1 if distance is None else distance

    def _observe(self) -> tuple[Observation, dict[str, Any]]:
        distance = LongInt(self._distance) if self._has_long_distances else self._distance
        return np.array(self._pegs, dtype=np.int64), {"action_mask": self.action_masks(), "distance": distance}


gymnasium.register("benares/Hanoi-v0", entry_point="benares.gym:HanoiEnv")
