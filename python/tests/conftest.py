import os
import subprocess

import pytest

import xsolve


@pytest.fixture(scope="session")
def four():
    return xsolve.Model.load("sudoku4")


@pytest.fixture(scope="session")
def star():
    return xsolve.Model.load("hexagram")


@pytest.fixture(scope="session")
def sudoku():
    return xsolve.Model.load("sudoku")


@pytest.fixture(scope="session")
def command():
    """Runs the binary that `XSOLVE` names, and gives its output."""
    if "XSOLVE" not in os.environ:
        pytest.skip("XSOLVE does not name the binary")

    def run(*arguments):
        line = [os.environ["XSOLVE"], *map(str, arguments)]
        return subprocess.run(
            line, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False
        ).stdout

    return run
