"""A million puzzles from Python, beside the command line on the same puzzles. The argument is the binary."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from timing import figure, heading, race, row

import xsolve

DIFFERENT = 10_000
COPIES = 100

ROUNDS = 11
"""The times are close, so they need more rounds than a race against a peer."""


def main(binary: str, file: Path) -> None:
    sudoku = xsolve.Model.load("sudoku")
    made = sudoku.generate(DIFFERENT, seed=0)
    lines = [one.puzzle.line for one in made] * COPIES
    file.write_text("\n".join(lines) + "\n")
    puzzles = np.tile([one.puzzle.to_numpy() for one in made], (COPIES, 1, 1))
    solutions = np.tile([one.solution.to_numpy() for one in made], (COPIES, 1, 1))
    printed = "".join(f"{one.solution.line}\t1+\n" for one in made).encode() * COPIES
    arrays = {name: puzzles.astype(name) for name in ("uint8", "int64", "float32")}

    def command(arguments: str) -> Path:
        """Writing to a file spares the command line the cost of a pipe and its reader."""
        output = file.with_name("output")
        with output.open("wb") as sink:
            subprocess.run([binary, *arguments.split(), file], stdout=sink, check=True)
        return output

    def all_unique(counts: object) -> bool:
        if isinstance(counts, Path):
            return counts.read_bytes() == b"1\n" * len(lines)
        return np.array_equal(np.asarray(counts), np.ones(len(lines)))

    def all_solved(found: object) -> bool:
        if isinstance(found, Path):
            return found.read_bytes() == printed
        return np.array_equal(np.asarray(found), solutions)

    counting = race(
        {
            "command line": partial(command, "count --limit 2"),
            **{name: partial(sudoku.count_many, array, limit=2) for name, array in arrays.items()},
            "list of strings": partial(sudoku.count_many, lines, limit=2),
            "a call for each string": lambda: [sudoku.count(line, limit=2) for line in lines],
        },
        all_unique,
        ROUNDS,
    )
    solving = race(
        {
            "command line": partial(command, "solve --limit 1 --format line"),
            **{name: partial(sudoku.solve_many, array) for name, array in arrays.items()},
        },
        all_solved,
        ROUNDS,
    )
    for title, seconds in [("Counting to 2", counting), ("Solving", solving)]:
        heading([title, "Seconds", "Times the command line's"])
        for name, own in seconds.items():
            row([name, figure(own), f"{own / seconds['command line']:.2f}"])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(sys.argv[1], Path(folder, "puzzles.txt"))
