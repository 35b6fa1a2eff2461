"""The exact Tower of Hanoi engine: any number of pegs, any two positions, any move rules.

>>> import benares
>>> benares.count(12, pegs=4)
81
>>> puzzle = benares.Puzzle(disks=2)
>>> puzzle.solve()[0]
Move(disk=1, from_='A', to='B')
>>> puzzle.check("A->B, A->C, B->C").verdict
'optimal'

The Gymnasium environment is in `benares.gym`.
"""

from ._batch import BadRecord, RecordReport, check_batch
from ._game import Game, Ruling
from ._native import VERSION as _VERSION
from ._position import Move, Position, Step
from ._progress import Progress
from ._puzzle import Puzzle, count
from ._report import Attempt, Report
from ._results import Distance, Exploration, Hint
from ._reward import Reward, reward
from ._solution import Moves, Solution
from ._summary import Summary, summarize
from ._tasks import tasks
from ._trials import trials
from .errors import ClusterError, Error, InputError, LimitError, NoSolutionError, Note, PastEndError

__version__ = _VERSION

__all__ = [
    "Attempt",
    "BadRecord",
    "ClusterError",
    "Distance",
    "Error",
    "Exploration",
    "Game",
    "Hint",
    "InputError",
    "LimitError",
    "Move",
    "Moves",
    "NoSolutionError",
    "Note",
    "PastEndError",
    "Position",
    "Progress",
    "Puzzle",
    "RecordReport",
    "Report",
    "Reward",
    "Ruling",
    "Solution",
    "Step",
    "Summary",
    "check_batch",
    "count",
    "reward",
    "summarize",
    "tasks",
    "trials",
]
