"""What the package raises."""


class Error(Exception):
    """The base of the package's exceptions."""


class InputError(Error, ValueError):
    """The arguments make no puzzle, or no question about it."""


class PastEndError(InputError, IndexError):
    """A step lies past the end of the solution."""


class LimitError(Error):
    """The answer lies past a limit on size, memory or effort."""


class ClusterError(Error):
    """An executor's workers cannot do the jobs of a search. A checkpoint keeps what they did."""


class NoSolutionError(Error):
    """The rules cannot reach the goal from the start."""


class Note(UserWarning):
    """What the command would note on stderr: an assumption about the options, or a count that is only presumed."""
