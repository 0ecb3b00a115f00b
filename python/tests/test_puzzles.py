import io
import pickle

import numpy as np
import pytest

from xsolve import InputError, Model

LINE = "123.3.1..1.34..1"
ROWS = [[1, 2, 3, 0], [3, 0, 1, 0], [0, 1, 0, 3], [4, 0, 0, 1]]
ARRAY = np.array(ROWS)

FORMS = {
    "line": LINE,
    "bytes": LINE.encode(),
    "grid": "1 2 3 .\r\n3 . 1 .\r\n. 1 . 3\r\n4 . . 1\r\n",
    "rows": ROWS,
    "tuples": tuple(map(tuple, ROWS)),
    "cells": ARRAY.ravel().tolist(),
    "None": [[number or None for number in row] for row in ROWS],
    "characters": list(LINE),
    "rows of text": ["123.", "3.1.", ".1.3", "4..1"],
    "symbols and None": [[str(number) if number else None for number in row] for row in ROWS],
    "rows of arrays": list(ARRAY),
    "scalars": list(ARRAY.ravel()),
    "flat": ARRAY.ravel(),
    "-1": np.where(ARRAY, ARRAY, -1),
    "NaN": np.where(ARRAY, ARRAY, np.nan),
    "masked": np.ma.array(np.where(ARRAY, ARRAY, 2), mask=ARRAY == 0),
    "by columns": np.asfortranarray(ARRAY),
    "strided": np.repeat(ARRAY, 2, axis=1)[:, ::2],
    "backwards": ARRAY[::-1].copy()[::-1],
    "unaligned": np.frombuffer(b"\0" + ARRAY.tobytes(), dtype=ARRAY.dtype, offset=1),
    "one string": np.array(LINE),
    **{kind: ARRAY.astype(kind) for kind in [*"BbHhIiQefd", ">i4", "U1", "S1", "O"]},
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_board(four, form):
    assert four.board(FORMS[form]).line == LINE
    assert four.count_many([FORMS[form]]) == [1]


@pytest.mark.parametrize(
    ("puzzle", "words"),
    [
        (LINE[:-1], "15 cells"),
        ([0] * 15, "the puzzle has 15 cells, but the model has 16"),
        ([], "the puzzle has 0 cells"),
        (np.zeros((2, 8)), "the puzzle has 2 rows, but the model has 4"),
        ([[0] * 4, [0] * 5, [0] * 3, [0] * 4], "row 2 has 5 cells"),
        ([*ROWS, 1], "both rows and cells"),
        (np.zeros((1, 4, 4)), "`count_many`"),
        (
            [5] + [0] * 15,
            "r1c1 holds 5, .*\nhelp: write 0 for a blank, and the symbols as the numbers from 1 to 4",
        ),
        (np.array([0] * 15 + [257]), "r4c4 holds 257"),
        (np.array([1.5] + [0] * 15), "r1c1 holds 1.5"),
        (np.array([2**64 - 1] + [0] * 15, dtype="u8"), "r1c1 holds 1.8"),
        (ARRAY - 1, "may be counted from 0"),
    ],
)
def test_a_faulty_puzzle_is_refused_with_its_cause(four, puzzle, words):
    with pytest.raises(InputError, match=words):
        four.count(puzzle)


@pytest.mark.parametrize(
    "puzzle", [7, {"r1c1": 1}, [object()] * 16, [ROWS] * 4, [{1, 2, 3, 4}] * 4, np.zeros(16, dtype=complex)]
)
def test_what_is_no_puzzle_is_a_type_error(four, puzzle):
    with pytest.raises(TypeError, match="must be"):
        four.count(puzzle)


def test_a_mistake_in_a_text_has_its_line_and_a_cure_in_python(four, sudoku):
    with pytest.raises(InputError) as caught:
        four.solve("12..\n34..\n2 1 q .\n....")
    assert (caught.value.line, caught.value.column) == (3, 5)
    with pytest.raises(InputError, match=r'`Model\.load\("sudoku4"\)`'):
        sudoku.solve(LINE)


def test_a_board_gives_its_cells(four, star):
    board = four.board(LINE)
    assert (board.tolist(), board.clues, len(board), board.model) == (ROWS, 9, 16, four)
    assert (board[0], board[-1], board["r1c3"], board["r1c4"]) == ("1", "1", "3", None)
    assert "".join(cell or "." for cell in board) == LINE
    assert np.array([board, board], dtype=float).tolist() == [ROWS, ROWS]
    assert four.board(str(board)) == board
    assert {board: 1}[four.board(ROWS)] == 1
    assert board != four.with_symbols("letters").board(ROWS)
    assert board != LINE
    assert star.board([[1], [0, 0, 0, 0], [0, 2], [0, 0, 0, 0], [0]]).tolist() == [1, *[0] * 5, 2, *[0] * 5]
    with pytest.raises(IndexError):
        board[16]
    with pytest.raises(KeyError):
        board["r5c1"]


@pytest.mark.parametrize("name", ["kadoku", "binary", "star-battle", "magic-hexagram", "shading", "kakuro"])
def test_numbers_read_back_whatever_the_symbols(name):
    model = Model.load(name)
    for board in (model.givens, model.solve()):
        assert (
            model.board(board.to_numpy()) == model.board(board.tolist()) == model.board(board.line) == board
        )


@pytest.mark.parametrize("name", Model.bundled_names())
def test_a_list_of_symbols_reads_back_with_its_layers(name):
    model = Model.load(name)
    boards = [model.givens] if model.is_template else [model.givens, model.solve()]
    assert [model.board(list(board)) for board in boards] == boards


def test_a_boolean_among_symbols_is_not_skipped(four):
    with pytest.raises(TypeError, match="not `bool`"):
        four.board(["1", True] + [None] * 15)


def test_large_numbers_get_a_wider_array():
    model = Model.from_yaml("{symbols: [100, 200], grid: 1x2, groups: [rows]}")
    assert model.solve([[200, 0]]).to_numpy().tolist() == [[200, 100]]


def test_a_board_may_go_to_a_model_with_its_cells_and_symbols(four):
    diagonal = Model.from_dict({"extends": "sudoku4", "groups": ["diagonals"]})
    assert diagonal.count(four.givens) == 48
    with pytest.raises(InputError, match="other cells or symbols"):
        four.with_symbols("4,3,2,1").count(four.givens)


def test_a_file_is_read_from_a_path_or_while_open(four, tmp_path):
    path = tmp_path / "puzzles.csv"
    path.write_text(f"id,start,later\n1,{LINE},{'.' * 16}\n2,{LINE},{'.' * 16}\n", encoding="utf-16")
    with path.open("rb") as opened:
        for file in (path, str(path), opened, io.StringIO(path.read_text("utf-16"))):
            assert [board.line for board in four.read(file, column="start")] == [LINE, LINE]
    with pytest.raises(InputError, match=r"puzzles\.csv:2: .*\n.*model\.read\(file, column="):
        four.read(path)
    with pytest.raises(InputError, match="no puzzle found"):
        four.read(io.StringIO(""))
    with pytest.raises(FileNotFoundError, match=r"absent\.txt"):
        four.read(tmp_path / "absent.txt")


def test_pencil_marks_count_and_survive_a_pickle(four):
    [marked] = four.read(io.StringIO("12 . . .\n. . . .\n. . . .\n. . . 4\n"), pencilmarks=True)
    copy, blank = pickle.loads(pickle.dumps([marked, four.givens]))
    assert four.count(marked) == four.count(copy) == 36
    assert copy.model is blank.model
