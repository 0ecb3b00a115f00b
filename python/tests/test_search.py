import itertools
import random

import numpy as np
import pytest

from xsolve import ExactCover, InputError, Model, TimedOut

CLASH = "11.............."
ENGINES = ["auto", "dlx", "dfs", "sat"]


@pytest.mark.parametrize("engine", ENGINES)
def test_every_engine_solves_counts_and_lists(star, engine):
    solutions = list(star.solutions(engine=engine))
    assert len(set(solutions)) == star.count(engine=engine) == 48
    assert all(map(star.is_solution, solutions))
    assert star.solve(engine=engine) in solutions
    assert star.count(limit=5, engine=engine) == len(list(star.solutions(limit=5, engine=engine))) == 5


def test_no_solution_is_none_and_zero(four):
    assert (four.solve(CLASH), four.count(CLASH), list(four.solutions(CLASH))) == (None, 0, [])
    assert not four.is_solution(four.givens)


def test_a_count_has_any_size():
    free = Model.from_dict({"symbols": 9, "grid": "5x5"})
    assert free.count() == 9**25
    assert free.count_many(np.zeros((2, 25))).tolist() == free.count_many([free.givens] * 2) == [9**25] * 2
    assert Model.load("sudoku6").count() == 28_200_960


def test_solutions_come_as_they_are_asked_for(sudoku):
    assert len(set(itertools.islice(sudoku.solutions(), 1000))) == 1000


def test_a_search_that_runs_out_of_time_never_passes_for_whole(sudoku):
    with pytest.raises(TimedOut) as caught:
        sudoku.count(engine="dlx", timeout=0.05)
    assert f"at {caught.value.found} solutions" in str(caught.value)
    with pytest.raises(TimedOut):
        sudoku.count(timeout=1e-9)
    solutions = sudoku.solutions(timeout=0.05)
    with pytest.raises(TimeoutError):
        sum(1 for _ in solutions)
    with pytest.raises(RuntimeError, match="broken off"):
        next(solutions)
    hopeless = "{symbols: 30, grid: 1x30, groups: [rows], rules: [{cells: r1c29 r1c30, holds: sum(x) == 2}]}"
    with pytest.raises(TimedOut):
        Model.from_yaml(hopeless).solve(engine="dfs", timeout=0.05)


def test_an_engine_that_cannot_take_the_model_names_the_rule():
    rule = "{cells: r1c1-r1c9, start: {t: 0}, step: {t: 10 * t + x}, holds: t > 500000000}"
    model = Model.from_yaml(f"extends: sudoku\nrules:\n  - {rule}\n")
    for job in (model.count, lambda **how: list(model.solutions(**how))):
        with pytest.raises(InputError, match="model:3: past the limit"):
            job(engine="dlx")


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ({"engine": "dxl"}, "did you mean `dlx`"),
        ({"limit": 0}, "`limit` cannot be 0"),
        ({"limit": 2**64}, "`limit` cannot be 18446744073709551616"),
        ({"threads": -1}, "`threads` cannot be -1"),
        ({"timeout": 0}, "`timeout` cannot be 0"),
        ({"timeout": float("nan")}, "`timeout` cannot be NaN"),
    ],
)
def test_a_bad_setting_is_refused(four, setting, words):
    with pytest.raises(InputError, match=words):
        four.count(**setting)


def test_an_estimate_brackets_the_count(four):
    found = four.estimate()
    assert (found.low, found.estimate, found.high) == (288, 288, 288)


def test_the_matrix_has_the_puzzles_count(star):
    assert ExactCover.from_dlx(star.to_dlx("1.....2.....")).count() == 4


def test_equivalent_puzzles_share_their_form_and_key(four):
    one, same, other = "12.. .... .... ...1", "3... 4... .... ...3", "12.. .... .... ...3"
    assert four.canon(one) == four.canon(same) != four.canon(other)
    assert four.key(one) == four.key(same) != four.key(other)


def random_puzzles(seed, count):
    draw = random.Random(seed)
    return np.array([[draw.randint(1, 4) * (draw.random() < 0.2) for _ in range(16)] for _ in range(count)])


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("shape", [(-1, 16), (-1, 4, 4)])
def test_a_batch_agrees_with_the_plain_search(four, threads, shape):
    puzzles = random_puzzles(threads, 300).reshape(shape)
    counts = [four.count(puzzle, engine="dfs") for puzzle in puzzles]
    assert 0 in counts
    assert four.count_many(puzzles, threads=threads).tolist() == counts
    assert four.count_many(iter(puzzles.tolist()), limit=2) == [min(count, 2) for count in counts]

    solutions = four.solve_many(puzzles, threads=threads)
    assert solutions.shape == puzzles.shape
    for puzzle, solution, listed, count in zip(
        puzzles, solutions, four.solve_many(list(puzzles)), counts, strict=True
    ):
        if count:
            assert four.is_solution(solution)
            assert four.is_solution(listed)
            assert ((puzzle == 0) | (puzzle == solution)).all()
        else:
            assert listed is None
            assert not solution.any()
    assert four.grade_many(puzzles[:40]) == [four.grade(puzzle) for puzzle in puzzles[:40]]


def test_a_batch_may_be_empty_or_an_array_of_text(four):
    assert four.count_many([]) == four.count_many(np.zeros((0, 16))).tolist() == []
    assert four.solve_many(np.zeros((0, 4, 4))).shape == (0, 4, 4)
    assert four.count_many(np.array(["." * 16, CLASH])) == [288, 0]


def test_a_batch_solves_the_layers_that_it_was_not_given():
    model = Model.from_yaml("{extends: sudoku4, layers: {shade: {symbols: 0-1}}}")
    [solution] = model.solve_many(np.zeros((1, 4, 4)))
    assert solution.shape == (32,)
    assert model.is_solution(solution)


def test_a_faulty_puzzle_of_a_batch_is_named(four):
    puzzles = random_puzzles(0, 5000)
    puzzles[[4321, 4500], 6] = 7
    for batch in (puzzles, puzzles.tolist()):
        with pytest.raises(InputError, match=r"^puzzles\[4321\]: r2c3 holds 7") as caught:
            four.count_many(batch, limit=1)
        assert caught.value.index == 4321
    with pytest.raises(InputError, match=r"shape \(16,\)"):
        four.solve_many(puzzles[0])
    with pytest.raises(TypeError, match=r"model\.read"):
        four.solve_many(CLASH)


def test_a_slow_batch_is_not_searched_up_to_its_faulty_puzzle(sudoku):
    puzzles = np.zeros((1000, 81))
    puzzles[-1, -1] = 10
    with pytest.raises(InputError, match=r"puzzles\[999\]"):
        sudoku.count_many(puzzles, engine="dfs")


def test_a_batch_that_no_memory_holds_is_a_memory_error(sudoku):
    with pytest.raises(MemoryError):
        sudoku.solve_many(np.broadcast_to(np.zeros(81, "i1"), (10**15, 81)))


def test_a_batch_keeps_the_results_beside_a_time_out(sudoku):
    [made] = sudoku.generate(seed=1, clues=70)
    with pytest.raises(TimedOut) as caught:
        sudoku.count_many([made.puzzle, sudoku.givens, "11" + "." * 79], engine="dfs", timeout=0.5)
    assert caught.value.unfinished == (1,)
    assert caught.value.found[::2] == [1, 0]
