"""Exact covers beside the packages `xcover` and `exact_cover`, which must be installed.

Each time includes making the problem from Python's lists or from the matrix. `xcover` is compiled first.
"""

from collections.abc import Callable, Hashable, Iterable
from itertools import product

import exact_cover
import numpy as np
import xcover
from numpy.typing import NDArray
from timing import figure, heading, race, row

import xsolve

Options = list[list[Hashable]]

PENTOMINOES = {
    "F": ".##/##./.#.",
    "I": "#####",
    "L": "####/#...",
    "N": "###./..##",
    "P": "###/##.",
    "T": "###/.#./.#.",
    "U": "#.#/###",
    "V": "###/#../#..",
    "W": "##./.##/..#",
    "X": ".#./###/.#.",
    "Y": "####/.#..",
    "Z": "##./.#./.##",
}

HARD_SUDOKU = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
"""Arto Inkala's puzzle of 2012."""


def tilings(pieces: dict[str, str], rows: int, columns: int, each_once: bool) -> Options:
    options: Options = []
    for name, picture in pieces.items():
        shape = np.array([[mark == "#" for mark in line] for line in picture.split("/")])
        images = [np.rot90(side, turns) for side in (shape, shape.T) for turns in range(4)]
        for cells in sorted({tuple(map(tuple, np.argwhere(image).tolist())) for image in images}):
            for top, left in product(range(rows), range(columns)):
                placed = [(top + down, left + right) for down, right in cells]
                if all(down < rows and right < columns for down, right in placed):
                    options.append([name, *placed] if each_once else [*placed])
    return options


def langford(pairs: int) -> Options:
    places = product(range(1, pairs + 1), range(2 * pairs))
    return [[-gap, first, first + gap + 1] for gap, first in places if first + gap + 1 < 2 * pairs]


def sudoku(line: str) -> Options:
    options: Options = []
    for down, right, digit in product(range(9), range(9), "123456789"):
        if line[9 * down + right] in (".", digit):
            box = down // 3, right // 3
            options.append([(down, right), f"r{down}{digit}", f"c{right}{digit}", f"b{box}{digit}"])
    return options


def matrix_of(options: Options) -> NDArray[np.bool_]:
    columns = {item: column for column, item in enumerate(dict.fromkeys(i for o in options for i in o))}
    matrix = np.zeros((len(options), len(columns)), dtype=np.bool_)
    for place, option in enumerate(options):
        matrix[place, [columns[item] for item in option]] = True
    return matrix


def length(solutions: Iterable[object]) -> int:
    return sum(1 for _ in solutions)


def compare(name: str, options: Options, count: int) -> None:
    matrix = matrix_of(options)

    def is_cover(rows: object) -> bool:
        return bool((matrix[np.asarray(rows)].sum(axis=0) == 1).all())

    def lead(job: str, jobs: dict[str, Callable[[], object]], is_right: Callable[[object], bool]) -> None:
        seconds = race(jobs, is_right)
        ours = seconds.pop("xsolve")
        theirs = [
            figure(1e3 * seconds[peer]) if peer in seconds else "" for peer in ("xcover", "exact_cover")
        ]
        row([name, job, figure(1e3 * ours), *theirs, f"{min(seconds.values()) / ours:.1f}"])

    first: dict[str, Callable[[], object]] = {
        "xsolve": lambda: xsolve.ExactCover.from_matrix(matrix).solve(threads=1),
        "xcover": lambda: next(xcover.covers_bool(matrix)),
        "exact_cover": lambda: exact_cover.get_exact_cover(matrix),
    }
    lead("First, from a matrix", first, is_cover)
    counting: dict[str, Callable[[], object]] = {
        "xsolve": lambda: xsolve.ExactCover.from_matrix(matrix).count(threads=1),
        "xcover": lambda: length(xcover.covers_bool(matrix)),
        "exact_cover": lambda: exact_cover.get_solution_count(matrix),
    }
    lead("Count, from a matrix", counting, lambda found: found == count)
    listing: dict[str, Callable[[], object]] = {
        "xsolve": lambda: length(xsolve.ExactCover(options).solutions()),
        "xcover": lambda: length(xcover.covers(options)),
    }
    lead("List, from options", listing, lambda found: found == count)


def main() -> None:
    length(xcover.covers(langford(3)))
    length(xcover.covers_bool(matrix_of(langford(3))))
    heading(["Problem", "Job", "xsolve, ms", "`xcover`", "`exact_cover`", "Lead"])
    compare("Knuth's six options", [[*option] for option in ("ce", "adg", "bcf", "adf", "bg", "deg")], 1)
    compare("A hard sudoku", sudoku(HARD_SUDOKU), 1)
    compare("Dominoes on 6x8", tilings({"domino": "##"}, 6, 8, each_once=False), 167_089)
    compare("Langford pairs of 12", langford(12), 216_288)
    compare("Pentominoes on 6x10", tilings(PENTOMINOES, 6, 10, each_once=True), 9356)


if __name__ == "__main__":
    main()
