"""Solve, count and generate puzzles whose board and rules are declared in YAML.

>>> import xsolve
>>> star = xsolve.Model.load("hexagram")
>>> star.count()
48
>>> [star.count(made.puzzle) for made in star.generate(3, seed=1)]
[1, 1, 1]

`Model` does everything with puzzles, `draw` makes pictures and books of them, and `ExactCover` takes
problems that have no board.
"""

from xsolve._native import Board, ExactCover, Model, __version__, draw, licences, render
from xsolve.errors import Error, GenerateError, InputError, InputWarning, InternalError, TimedOut
from xsolve.results import Diagnosis, Estimate, Explanation, Generated, Grade, Level, Step, Verdict

__all__ = [
    "Board",
    "Diagnosis",
    "Error",
    "Estimate",
    "ExactCover",
    "Explanation",
    "GenerateError",
    "Generated",
    "Grade",
    "InputError",
    "InputWarning",
    "InternalError",
    "Level",
    "Model",
    "Step",
    "TimedOut",
    "Verdict",
    "__version__",
    "draw",
    "licences",
    "render",
]
