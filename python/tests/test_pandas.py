import io

import pandas as pd
import pytest

from xsolve import ExactCover, InputError, Model

LINES = "puzzle\n0230301001034001\n1100000000000000\n"
CELLS = ",2,3,,3,,1,,,1,,3,4,,,1\n1,1,,,,,,,,,,,,,,\n"


def test_a_column_of_lines_is_a_batch(four):
    assert four.count_many(pd.read_csv(io.StringIO(LINES), dtype=str).puzzle) == [1, 0]
    assert four.count_many(four.read(io.StringIO(LINES), column=1)) == [1, 0]


def test_a_table_of_cells_is_a_batch_whatever_its_blanks(four):
    table = pd.read_csv(io.StringIO(CELLS), header=None)
    for puzzles in (table, table.fillna(0).astype(int), table.convert_dtypes()):
        assert four.count_many(puzzles).tolist() == [1, 0]


def test_a_solution_does_not_stand_in_for_a_missing_puzzle(four):
    table = pd.read_csv(io.StringIO("puzzle,solution\n,1234341221434321\n"), dtype=str)
    for puzzles in (table, table.values.tolist()):
        with pytest.raises(InputError, match="one column of a table"):
            four.count_many(puzzles)
    assert four.count_many(table[["solution"]]) == [1]
    shading = Model.load("shading")
    with pytest.raises(InputError, match="one column of a table"):
        shading.count_many([[None, shading.solve().line.split("|")[0]]])


@pytest.mark.parametrize("dtype", [int, bool, object, "Int64", "boolean", {(0, 0): bool}])
def test_a_table_is_a_matrix_by_its_rows_and_not_its_labels(dtype):
    rows = [[1, 1, 0, 0], [0, 0, 1, 1], [1, 1, 1, 1], [1, 0, 0, 0], [0, 1, 1, 1]]
    table = pd.DataFrame(rows, columns=pd.MultiIndex.from_product([[0, 1], [0, 1]])).astype(dtype)
    assert sorted(ExactCover.from_matrix(table).solutions()) == [[0, 1], [2], [3, 4]]


@pytest.mark.parametrize("dtype", [float, object, "Int64", "string"])
def test_the_padding_of_short_options_is_no_item(dtype):
    table = pd.DataFrame([[1, 2], [3, None], [1, None], [2, 3]], dtype=dtype)
    with pytest.raises(InputError, match=r"options\[1\]: .* is a missing value"):
        ExactCover(table.to_numpy())


def test_labels_are_not_taken_for_options_or_dropped_from_one():
    with pytest.raises(TypeError, match="tolist"):
        ExactCover(pd.DataFrame([["a", "b"]], columns=[(0, 1), (2, 3)]))
    with pytest.raises(TypeError, match="to_dict"):
        ExactCover([pd.Series({"a": "red"})])
    assert ExactCover(pd.Series([["a"], ["b"]])).solve() == [0, 1]


def test_lines_that_have_become_numbers_are_refused_with_the_cure(four):
    column = pd.read_csv(io.StringIO(LINES)).puzzle
    with pytest.raises(InputError, match="dtype=str"):
        four.count_many(column)
    with pytest.raises(TypeError, match="dtype=str") as caught:
        four.count_many(column.astype(object))
    assert caught.value.index == 0
