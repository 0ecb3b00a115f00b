"""New 9x9 puzzles beside the package `py-sudoku`, which must be installed, on one core.

Both must give so many clues and one solution. `py-sudoku` hides cells at random and reports a puzzle that
has several solutions, so it is asked again until it has enough.
"""

import itertools
from typing import Any

from sudoku import Sudoku
from timing import figure, heading, race, row

import xsolve

PUZZLES = 20
CELLS = 81


def theirs(clues: int) -> list[Any]:
    hidden = (CELLS - clues + 0.5) / CELLS
    tries = (Sudoku(3, seed=seed).difficulty(hidden) for seed in itertools.count())
    return list(itertools.islice((made.board for made in tries if made.get_difficulty() > 0), PUZZLES))


def compare(model: xsolve.Model, clues: int) -> None:
    def is_right(puzzles: Any) -> bool:
        boards = [model.board(puzzle) for puzzle in puzzles]
        has_clues = all(board.clues == clues for board in boards)
        return has_clues and model.count_many(boards, limit=2, engine="dlx") == [1] * PUZZLES

    def ours() -> list[Any]:
        return [made.puzzle.tolist() for made in model.generate(PUZZLES, seed=0, clues=clues, threads=1)]

    seconds = race({"xsolve": ours, "py-sudoku": lambda: theirs(clues)}, is_right)
    times = [figure(1e3 * total / PUZZLES) for total in seconds.values()]
    row([str(clues), *times, figure(seconds["py-sudoku"] / seconds["xsolve"])])


def main() -> None:
    heading(["Clues", "xsolve, ms", "`py-sudoku`", "Lead"])
    for clues in (60, 40, 33):
        compare(xsolve.Model.load("sudoku"), clues)


if __name__ == "__main__":
    main()
