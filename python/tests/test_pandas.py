import io

import pandas as pd
import pytest

from xsolve import InputError

LINES = "puzzle\n0230301001034001\n1100000000000000\n"
CELLS = ",2,3,,3,,1,,,1,,3,4,,,1\n1,1,,,,,,,,,,,,,,\n"


def test_a_column_of_lines_is_a_batch(four):
    assert four.count_many(pd.read_csv(io.StringIO(LINES), dtype=str).puzzle) == [1, 0]
    assert four.count_many(four.read(io.StringIO(LINES), column=1)) == [1, 0]


def test_a_table_of_cells_is_a_batch_whatever_its_blanks(four):
    table = pd.read_csv(io.StringIO(CELLS), header=None)
    for puzzles in (table, table.fillna(0).astype(int), table.convert_dtypes()):
        assert list(four.count_many(puzzles)) == [1, 0]


def test_lines_that_have_become_numbers_are_refused_with_the_cure(four):
    column = pd.read_csv(io.StringIO(LINES)).puzzle
    with pytest.raises(InputError, match="dtype=str"):
        four.count_many(column)
    with pytest.raises(TypeError, match="dtype=str") as caught:
        four.count_many(column.astype(object))
    assert caught.value.index == 0
