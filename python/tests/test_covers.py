import itertools
import random
from collections import Counter

import numpy as np
import pytest

from xsolve import ExactCover, InputError, InputWarning, TimedOut

KNUTH = [[*option] for option in ("ce", "adg", "bcf", "adf", "bg", "deg")]
MATRIX = [[int(item in option) for item in "abcdefg"] for option in KNUTH]


def queens(size):
    places = itertools.product(range(size), repeat=2)
    options = [[("row", y), ("column", x), ("rising", x + y), ("falling", x - y)] for y, x in places]
    return ExactCover(options, primary=[(line, n) for line in ("row", "column") for n in range(size)])


def test_options_and_matrices_give_the_same_cover():
    arrays = [np.array(MATRIX, dtype=kind, order=order) for kind in "?Bqd" for order in "CF"]
    problems = [
        ExactCover(KNUTH),
        ExactCover(map(set, KNUTH)),
        *map(ExactCover.from_matrix, [MATRIX, *arrays]),
    ]
    for problem in problems:
        assert (len(problem), problem.count(), problem.solve()) == (6, 1, [0, 3, 4])
        assert list(problem.solutions()) == [[0, 3, 4]]


def test_queens_have_their_published_counts():
    assert [queens(size).count() for size in range(1, 9)] == [1, 0, 0, 2, 10, 4, 40, 92]
    assert queens(3).solve() is None
    assert queens(8).count(limit=10) == 10
    assert queens(6).estimate().estimate == 4
    with pytest.raises(TimedOut):
        queens(30).count(timeout=0.05)


def is_solution(chosen, bounds):
    uses = Counter(item for option in chosen for item in option)
    if any(not least <= uses[item] <= most for item, (least, most) in bounds.items()):
        return False
    colours = [[option[item] for option in chosen if item in option] for item in "xy"]
    return all(len(used) < 2 or (None not in used and len(set(used)) == 1) for used in colours)


@pytest.mark.parametrize("seed", range(40))
def test_colours_and_multiplicities_agree_with_trying_every_set(seed):
    draw = random.Random(seed)
    bounds = {item: draw.choice([(1, 1), (1, 1), (0, 2), (2, 2)]) for item in "abc"}
    options = []
    for _ in range(9):
        option = dict.fromkeys(draw.sample("abc", draw.randint(1, 2)))
        options.append(option | {item: draw.choice([None, 0, "red"]) for item in "xy" if draw.random() < 0.4})
    subsets = (s for size in range(10) for s in itertools.combinations(range(9), size))
    expected = sorted(list(s) for s in subsets if is_solution([options[place] for place in s], bounds))

    for listed in ({"primary": ["a", "b", "c"]}, {"primary": ["a", "b", "c"], "secondary": ["y", "x"]}):
        problem = ExactCover(options, multiplicities=bounds, **listed)
        assert sorted(problem.solutions()) == expected
        assert problem.count() == ExactCover.from_dlx(problem.to_dlx()).count() == len(expected)


def test_any_columns_may_be_secondary():
    matrix = [[1, 1, 0], [1, 0, 1], [0, 1, 0], [0, 0, 1]]
    expected = [[0, 3], [1, 2], [2, 3]]
    assert sorted(ExactCover.from_matrix(matrix, secondary=[0]).solutions()) == expected
    assert sorted(ExactCover([["x", "a"], ["x", "b"], ["a"], ["b"]], secondary=["x"]).solutions()) == expected


def test_nothing_to_cover_has_one_solution_and_an_unused_item_none():
    assert list(ExactCover([]).solutions()) == list(ExactCover.from_matrix([]).solutions()) == [[]]
    assert ExactCover([]).solve() == []
    assert ExactCover([["a"]], primary=["a", "b"]).count() == ExactCover.from_matrix([[1, 0]]).count() == 0


def test_knuths_files_are_read(tmp_path):
    path = tmp_path / "small.dlx"
    path.write_text("a b | x\na x:red\nb x:red\nx\n")
    with pytest.warns(InputWarning, match=r"small\.dlx:4"):
        problem = ExactCover.load(path)
    assert [problem.option_text(option) for option in problem.solve()] == ["a x:red", "b x:red"]
    with pytest.raises(IndexError):
        problem.option_text(9)
    with pytest.raises(InputError, match="problem:2"):
        ExactCover.from_dlx("a b\na q\n")


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: ExactCover([["a", "b"], ["c", "c"]]), r"options\[1\]: the option repeats an item"),
        (lambda: ExactCover([{"a": "red"}]), r"options\[0\]: the item 'a' has a colour"),
        (lambda: ExactCover([["a", "b"]], primary=["a"], secondary=["c"]), "'b' is neither"),
        (lambda: ExactCover([["a", "b"]], primary=["a", "b"], secondary=["b"]), "'b' is both"),
        (lambda: ExactCover([["a"]], multiplicities={"z": 2}), "'z' has a multiplicity"),
        (lambda: ExactCover([["a"]], multiplicities={"a": (3, 2)}), "from 3 to 2"),
        (lambda: ExactCover([{"a": None, "x": n} for n in range(65_537)], primary=["a"]), "limit on colours"),
        (lambda: ExactCover(np.eye(2)), "from_matrix"),
        (lambda: ExactCover(MATRIX), "from_matrix"),
        (lambda: ExactCover([["p", "x:1"]], secondary=["x"]), "seems to have a colour"),
        (lambda: ExactCover([["p", "x:1"]], primary=["p"]), "seems to have a colour"),
        (lambda: ExactCover.from_matrix([[1, 0], [0, 2]]), r"matrix\[1\]: column 1 holds 2"),
        (lambda: ExactCover.from_matrix(np.array([[np.nan]])), "holds NaN"),
        (lambda: ExactCover.from_matrix([[1, 0], [1]]), "has 1 columns"),
        (lambda: ExactCover.from_matrix(np.ones(3)), r"shape \(3,\)"),
        (lambda: ExactCover.from_matrix([[1]], secondary=[1]), "no column 1"),
        (lambda: ExactCover.from_matrix(np.zeros((0, 10**12))), "limit on items"),
        (lambda: ExactCover.from_matrix(np.zeros((10**12, 0))), "limit on a matrix's rows"),
    ],
)
def test_a_faulty_problem_is_refused(make, words):
    with pytest.raises(InputError, match=words):
        make()


@pytest.mark.parametrize(
    "make",
    [
        lambda: ExactCover({"A": [1, 4], "B": [2]}),
        lambda: ExactCover(["a b", "c d"]),
        lambda: ExactCover([["a"]], primary={"a": (1, 2)}),
        lambda: ExactCover.from_matrix({(0, 1): 1, (1, 0): 1}),
        lambda: ExactCover([["a"], ["a", "col"]], secondary="col"),
        lambda: ExactCover.from_matrix([[1, 0, 1]], secondary=[False, False, True]),
    ],
)
def test_what_would_be_misread_is_a_type_error(make):
    with pytest.raises(TypeError, match="must"):
        make()


def test_items_may_have_colons_or_be_an_arrays_numbers():
    assert ExactCover([["row:1"], ["row:1", "x:1"]], primary=["row:1"], secondary=["x:1"]).count() == 2
    assert ExactCover(np.array([[0, 1], [2, 3], [1, 2]])).solve() == [0, 1]


@pytest.mark.parametrize("count", [63, 64, 65])
def test_a_listing_is_whole_around_the_end_of_its_first_try(count):
    problem = ExactCover([["a"]] * count)
    assert sorted(problem.solutions()) == [[place] for place in range(count)]
    assert len(list(problem.solutions(limit=64))) == min(count, 64)
