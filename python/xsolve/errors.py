"""What xsolve raises, and what it warns of.

Each exception takes just its message and has the rest set afterwards, which lets it be pickled between
processes.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from xsolve.results import Generated


class Error(Exception):
    """The base of xsolve's exceptions."""


class InputError(Error, ValueError):
    """A mistake in a model, a puzzle or a setting. Its message has the place, the cause and the cure."""

    cause: str = ""
    """What is wrong."""
    cure: str = ""
    """What to do about it."""
    file: str | None = None
    """The file that holds the mistake, if there is one."""
    line: int | None = None
    """Its line in the file or the text, from 1."""
    column: int | None = None
    """Its place on that line, from 1."""
    index: int | None = None
    """The place of the faulty puzzle in a batch, or of the faulty option in an exact cover, from 0."""


class TimedOut(Error, TimeoutError):
    """The time ran out before the answer was proved."""

    found: Any = None
    """What the call would have returned from the work so far. A count in it may be too low."""
    unfinished: tuple[int, ...] = ()
    """In a batch, the places of the puzzles whose time ran out. The results of the others are right."""


class GenerateError(Error):
    """The generator could not make as many puzzles as were asked for."""

    made: "list[Generated]"
    """The puzzles that it did make."""


class InternalError(Error, RuntimeError):
    """A bug in xsolve, which is worth reporting. The interpreter and other calls are unharmed."""


class InputWarning(UserWarning):
    """Something in the input is odd, or is not carried over as it stands."""
