"""Results as plain data. Their fields are the keys of the command line's `--format json`.

A cell is named as in `r2c3`, and a symbol is spelled as in its model.
"""

from dataclasses import dataclass, field
from typing import Literal, TypedDict

from xsolve._native import Board, Model

Level = Literal["beginner", "easy", "medium", "hard", "expert", "extreme"]

Verdict = Literal["unique", "multiple", "none", "unknown"]
"""How many solutions a puzzle has. It is `unknown` if the time ran out."""

Candidate = tuple[str, str]
"""A cell and a symbol."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Generated:
    """A new puzzle with exactly one solution, from `Model.generate`."""

    puzzle: Board
    solution: Board
    model: Model = field(compare=False)
    """The puzzle's rules. A template gives each puzzle a model of its own, with its cages or lines."""
    clues: int
    seed: int
    """The seed of the whole run."""
    minimal: bool
    """Whether it is proved that no clue can go."""
    distinct: bool
    """Whether it is proved to be equivalent to no earlier puzzle of the run, which is tried on request."""
    verified_by: Literal["dlx", "sat"] | None
    """The engine that confirmed that it is unique, unless that was turned off."""
    difficulty: Level | None
    """Its level, if one was asked for."""

    def _repr_svg_(self) -> str:
        return self.puzzle._repr_svg_()


@dataclass(frozen=True, slots=True, kw_only=True)
class Grade:
    """How hard a puzzle is, from `Model.grade`. Only a puzzle whose verdict is `unique` has a grade."""

    difficulty: Level | None
    score: float | None
    """From 1.0 to 12.0, or 0 for a full board."""
    technique: str | None
    """The technique of the hardest step."""
    verdict: Verdict = "unique"


class Support(TypedDict):
    """A group or a rule that a step rests on."""

    cells: list[str]
    index: int
    name: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Step:
    """One step of an `Explanation`. It prints as its text."""

    technique: str
    text: str
    """The reasoning and its conclusion, in plain words."""
    argument: str
    """The start of the text, which does not give the conclusion away."""
    place: list[Candidate]
    remove: list[Candidate]
    cells: list[str]
    """The cells that the argument rests on."""
    candidates: list[Candidate]
    """The candidates that it speaks of, as they are before the step."""
    groups: list[Support]
    rules: list[Support]

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True, kw_only=True)
class Explanation:
    """Reasoning about a puzzle, from `Model.explain` or `Model.hint`. It prints as a line for each step."""

    steps: list[Step]
    reached: Board
    """The board after the last step."""
    verdict: Verdict
    ending: str
    """A sentence that says why the steps end there."""

    def __str__(self) -> str:
        return "\n".join([*(step.text for step in self.steps), self.ending])


class ModelFindings(TypedDict):
    """What `Model.check` found about the model itself."""

    cells: int
    groups: int
    rules: int
    symbols: int
    loose: list[str]
    """The cells that are in no group and no rule."""
    solvable: bool | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Diagnosis:
    """What `Model.check` found. Each list is empty unless it belongs to the verdict."""

    verdict: Verdict
    complete: bool
    """False if the time ran out, so that a list may lack entries."""
    difficulty: Level | None
    redundant: list[str]
    """With one solution: the givens that could go, each on its own."""
    ambiguous: list[str]
    """With several solutions: the cells in which they differ."""
    candidates: dict[str, list[str]]
    """With several solutions: the symbols that each of those cells may hold."""
    suggest: list[Candidate]
    """With several solutions: givens that would make the puzzle unique."""
    conflict: list[str]
    """With no solution: givens that clash."""
    conflict_rules: list[str]
    """With no solution: the rules under which they clash, in words."""
    model: ModelFindings


@dataclass(frozen=True, slots=True, kw_only=True)
class Estimate:
    """The likely size of a count. A number that no float can hold is infinite."""

    estimate: float
    low: float
    """Three standard errors less."""
    high: float | None
    """Three standard errors more, or None if the samples allow no honest bound."""
    samples: int
    """With no samples, either `low` and `high` are the exact count, or only `low` is known."""
