# The types of the compiled module. Its docstrings are in `../src`, and `help()` shows them.

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from os import PathLike
from typing import (
    IO,
    Any,
    Literal,
    Protocol,
    Self,
    SupportsIndex,
    TypeAlias,
    TypedDict,
    Unpack,
    final,
    overload,
)

import numpy as np
from numpy.typing import DTypeLike, NDArray

from xsolve.results import Diagnosis, Estimate, Explanation, Generated, Grade, Level

__all__ = ["Board", "ExactCover", "Model", "__version__", "_panic", "draw", "licences", "render"]
__version__: str

class _Array(Protocol):
    def __array__(self) -> NDArray[Any]: ...

_Path: TypeAlias = str | PathLike[str]
_Cell: TypeAlias = float | str | None
_Puzzle: TypeAlias = Board | str | bytes | Sequence[_Cell] | Sequence[Sequence[_Cell] | _Array] | _Array
_Numbers: TypeAlias = NDArray[np.integer[Any] | np.floating[Any] | np.bool_]
_Integers: TypeAlias = NDArray[np.signedinteger[Any]]
_Engine: TypeAlias = Literal["auto", "dlx", "dfs", "sat"]
_Symmetry: TypeAlias = Literal["none", "rotate180", "rotate90", "rotate60", "mirror", "diagonal"]
_Figures: TypeAlias = Board | Generated | Iterable[Board | Generated]

class _BookOptions(TypedDict, total=False):
    title: str | None
    subtitle: str | None
    author: str | None
    title_page: bool
    per_page: int
    answers: bool
    answers_per_page: int | None
    paper: str
    margin: str
    gutter: str
    first_page: int
    name_line: bool
    black: bool
    show_seed: bool
    show_level: bool
    hints: bool
    secret_answers: bool
    language: _Path
    fonts: _Path | Sequence[_Path]

@final
class Model:
    @staticmethod
    def load(name: _Path) -> Model: ...
    @staticmethod
    def load_all(name: _Path) -> list[Model]: ...
    @staticmethod
    def from_yaml(text: str, file: str = "model") -> Model: ...
    @staticmethod
    def from_dict(keys: Mapping[str, Any]) -> Model: ...
    @staticmethod
    def bundled_names() -> list[str]: ...
    def with_symbols(self, spelling: str) -> Model: ...
    @property
    def name(self) -> str: ...
    @property
    def description(self) -> str: ...
    @property
    def symbols(self) -> list[str]: ...
    @property
    def numbers(self) -> list[int]: ...
    @property
    def blank(self) -> int: ...
    @property
    def cells(self) -> list[str]: ...
    @property
    def rules(self) -> list[str]: ...
    @property
    def is_template(self) -> bool: ...
    @property
    def givens(self) -> Board: ...
    def board(self, puzzle: _Puzzle) -> Board: ...
    def read(
        self, file: _Path | IO[str] | IO[bytes], *, column: str | int | None = None, pencilmarks: bool = False
    ) -> list[Board]: ...
    def solve(
        self,
        puzzle: _Puzzle | None = None,
        *,
        engine: _Engine = "auto",
        threads: int | None = None,
        timeout: float | None = None,
    ) -> Board | None: ...
    def count(
        self,
        puzzle: _Puzzle | None = None,
        *,
        limit: int | None = None,
        engine: _Engine = "auto",
        threads: int | None = None,
        timeout: float | None = None,
    ) -> int: ...
    def solutions(
        self,
        puzzle: _Puzzle | None = None,
        *,
        limit: int | None = None,
        engine: _Engine = "auto",
        timeout: float | None = None,
    ) -> Iterator[Board]: ...
    def estimate(
        self, puzzle: _Puzzle | None = None, *, threads: int | None = None, timeout: float | None = None
    ) -> Estimate: ...
    @overload
    def solve_many(
        self,
        puzzles: _Numbers,
        *,
        engine: _Engine = "auto",
        threads: int | None = None,
        timeout: float | None = None,
    ) -> _Integers: ...
    @overload
    def solve_many(
        self,
        puzzles: _Array,
        *,
        engine: _Engine = "auto",
        threads: int | None = None,
        timeout: float | None = None,
    ) -> Any: ...
    @overload
    def solve_many(
        self,
        puzzles: Iterable[_Puzzle],
        *,
        engine: _Engine = "auto",
        threads: int | None = None,
        timeout: float | None = None,
    ) -> list[Board | None]: ...
    @overload
    def count_many(
        self,
        puzzles: _Numbers,
        *,
        limit: int | None = None,
        engine: _Engine = "auto",
        threads: int | None = None,
        timeout: float | None = None,
    ) -> _Integers: ...
    @overload
    def count_many(
        self,
        puzzles: _Array,
        *,
        limit: int | None = None,
        engine: _Engine = "auto",
        threads: int | None = None,
        timeout: float | None = None,
    ) -> Any: ...
    @overload
    def count_many(
        self,
        puzzles: Iterable[_Puzzle],
        *,
        limit: int | None = None,
        engine: _Engine = "auto",
        threads: int | None = None,
        timeout: float | None = None,
    ) -> list[int]: ...
    def grade_many(
        self,
        puzzles: _Array | Iterable[_Puzzle],
        *,
        threads: int | None = None,
        timeout: float | None = None,
    ) -> list[Grade]: ...
    def generate(
        self,
        n: int = 1,
        *,
        seed: SupportsIndex | None = None,
        difficulty: Level | Sequence[Level] | None = None,
        clues: int | tuple[int, int] | None = None,
        mask: float | None = None,
        symmetry: _Symmetry = "none",
        distinct: bool = False,
        solution: _Puzzle | None = None,
        verify: bool = True,
        threads: int | None = None,
        timeout: float | None = None,
    ) -> list[Generated]: ...
    def grade(self, puzzle: _Puzzle | None = None, *, timeout: float | None = None) -> Grade: ...
    def explain(self, puzzle: _Puzzle | None = None, *, timeout: float | None = None) -> Explanation: ...
    def hint(self, puzzle: _Puzzle | None = None, *, timeout: float | None = None) -> Explanation: ...
    def check(self, puzzle: _Puzzle | None = None, *, timeout: float | None = None) -> Diagnosis: ...
    def is_solution(self, board: _Puzzle) -> bool: ...
    def canon(self, puzzle: _Puzzle | None = None) -> Board: ...
    def key(self, puzzle: _Puzzle | None = None) -> str: ...
    def to_yaml(self, puzzle: _Puzzle | None = None) -> str: ...
    def to_dlx(self, puzzle: _Puzzle | None = None) -> str: ...
    def export(
        self,
        puzzle: _Puzzle | None = None,
        *,
        to: Literal["yaml", "iss", "fpuzzles", "sudokupad"],
        solution: _Puzzle | None = None,
    ) -> str: ...
    def _repr_svg_(self) -> str: ...

@final
class Board:
    @property
    def model(self) -> Model: ...
    @property
    def line(self) -> str: ...
    @property
    def clues(self) -> int: ...
    def tolist(self) -> list[int] | list[list[int]]: ...
    def to_numpy(self) -> _Integers: ...
    def draw(self, path: _Path, **options: Unpack[_BookOptions]) -> None: ...
    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]: ...
    def __getitem__(self, cell: int | str, /) -> str | None: ...
    def __iter__(self) -> Iterator[str | None]: ...
    def __len__(self) -> int: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...
    def _repr_svg_(self) -> str: ...

@final
class ExactCover:
    def __new__(
        cls,
        options: Iterable[Iterable[Hashable] | Mapping[Any, Hashable]],
        *,
        primary: Iterable[Hashable] | None = None,
        secondary: Iterable[Hashable] | None = None,
        multiplicities: Mapping[Any, int | tuple[int, int]] | None = None,
    ) -> Self: ...
    @staticmethod
    def from_matrix(
        matrix: _Array | Sequence[Sequence[float]], *, secondary: Iterable[int] | None = None
    ) -> ExactCover: ...
    @staticmethod
    def from_dlx(text: str, file: str = "problem") -> ExactCover: ...
    @staticmethod
    def load(path: _Path) -> ExactCover: ...
    def solve(
        self, *, engine: _Engine = "auto", threads: int | None = None, timeout: float | None = None
    ) -> list[int] | None: ...
    def count(
        self,
        *,
        limit: int | None = None,
        engine: _Engine = "auto",
        threads: int | None = None,
        timeout: float | None = None,
    ) -> int: ...
    def solutions(
        self, *, limit: int | None = None, engine: _Engine = "auto", timeout: float | None = None
    ) -> Iterator[list[int]]: ...
    def estimate(self, *, threads: int | None = None, timeout: float | None = None) -> Estimate: ...
    def option_text(self, option: int) -> str: ...
    def to_dlx(self) -> str: ...
    def __len__(self) -> int: ...

def draw(puzzles: _Figures, path: _Path, **options: Unpack[_BookOptions]) -> None: ...
def render(
    puzzles: _Figures, format: Literal["svg", "png", "pdf", "html"], **options: Unpack[_BookOptions]
) -> bytes: ...
def licences() -> str: ...
def _panic() -> None: ...
