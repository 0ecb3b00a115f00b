import dataclasses
import json
import pickle

import pytest

from xsolve import GenerateError, InputError, InputWarning, Model


def test_new_puzzles_are_unique(star):
    made = star.generate(3, seed=1)
    assert len({one.puzzle for one in made}) == 3
    for one in made:
        assert star.count(one.puzzle) == 1
        assert star.solve(one.puzzle) == one.solution
        assert (one.model, one.seed, one.minimal, one.verified_by) == (star, 1, True, "dlx")
    assert pickle.loads(pickle.dumps(made)) == made
    assert star.generate(0) == []


def test_a_run_can_be_repeated_from_its_seed(four):
    made = four.generate(5)
    assert four.generate(5, seed=made[0].seed, threads=1) == made


@pytest.mark.parametrize(
    ("settings", "flags"),
    [
        ({}, ""),
        ({"clues": 14, "symmetry": "rotate180"}, "--clues 14 --symmetry rotate180"),
        ({"clues": (15, 18), "verify": False}, "--clues 15-18 --no-verify"),
        ({"mask": 0.4, "distinct": True}, "--mask 0.4 --distinct"),
        ({"difficulty": "easy"}, "--difficulty easy"),
        ({"difficulty": ["beginner", "easy"]}, "--difficulty beginner,easy"),
        ({"solution": "123456456123231564564231312645645312"}, "--from 123456456123231564564231312645645312"),
    ],
)
def test_a_seed_gives_the_puzzles_of_the_command_line(command, settings, flags):
    printed = command("generate", "-m", "sudoku6", "-n", 4, "--seed", 7, "--format", "line", *flags.split())
    made = Model.load("sudoku6").generate(4, seed=7, **settings)
    assert [one.puzzle.line for one in made] == printed.split()


def test_a_templates_puzzle_keeps_its_own_rules():
    template = Model.load("futoshiki-template")
    [made] = template.generate(seed=1)
    assert made.model is made.puzzle.model
    assert made.model.rules
    assert template.count(made.puzzle) == made.model.count(made.puzzle.line) == 1
    assert Model.from_yaml(template.to_yaml(made.puzzle)).solve() == made.solution

    template_copy, copy = pickle.loads(pickle.dumps((template, made)))
    assert copy == made
    assert template_copy.count(copy.puzzle) == made.model.count(copy.puzzle) == 1
    [other] = template.generate(seed=2)
    for job in (template.count, other.model.count, lambda puzzle: template_copy.count_many([puzzle])):
        with pytest.raises(InputError, match="rules of its own"):
            job(copy.puzzle)
    with pytest.warns(InputWarning, match="is a template"):
        assert template.count(made.puzzle.line, limit=2) == 2


def test_puzzles_that_differ_only_in_their_rules_are_not_equal():
    one, other = Model.load("kenken-template").generate(2, seed=1)
    assert one.puzzle.line == other.puzzle.line
    assert len({one.puzzle, other.puzzle, pickle.loads(pickle.dumps(one.puzzle))}) == 2


def test_a_shortfall_keeps_what_was_made(four):
    with pytest.raises(GenerateError, match="made 2 of 3") as caught:
        four.generate(3, seed=1, clues=16, distinct=True)
    assert len({four.canon(made.puzzle) for made in caught.value.made}) == 2


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"n": -1}, "`n` cannot be -1"),
        ({"seed": -1}, "`seed` cannot be -1"),
        ({"difficulty": "eazy"}, "did you mean `easy`"),
        ({"symmetry": "rotate60"}, "symmetry"),
        ({"clues": 5, "mask": 0.5}, "give one of them"),
        ({"clues": 17}, "17"),
        ({"clues": (9, 6)}, "9"),
        ({"mask": 1.5}, "1.5"),
        ({"mask": float("nan")}, "NaN"),
        ({"solution": "1" * 16}, "help"),
    ],
)
def test_bad_settings_are_refused(four, settings, words):
    with pytest.raises(InputError, match=words):
        four.generate(**settings)


@pytest.mark.parametrize("settings", [{"clues": "6-8"}, {"clues": 6.0}, {"difficulty": 3}])
def test_a_setting_of_the_wrong_type_says_what_it_must_be(four, settings):
    with pytest.raises(TypeError, match=r"must be a .* such as"):
        four.generate(**settings)


@pytest.mark.parametrize("puzzle", ["123.3.1..1.34..1", "12..............", "12....3...4..3.."])
def test_reasoning_has_the_json_of_the_command_line(command, four, puzzle):
    def printed(*words):
        return json.loads(command(*words, "-m", "sudoku4", "--puzzle", puzzle, "--format", "json"))

    def plain(result):
        fields = {field.name: getattr(result, field.name) for field in dataclasses.fields(result)}
        return json.loads(
            json.dumps(fields, default=lambda value: getattr(value, "line", None) or plain(value))
        )

    assert plain(four.grade(puzzle)) == {"verdict": "unique"} | printed("grade")
    assert plain(four.check(puzzle)) == printed("check")
    assert plain(four.explain(puzzle)) == printed("explain")
    assert plain(four.hint(puzzle)) == printed("explain", "--next")


def test_reasoning_is_told_in_cells_and_symbols(four):
    puzzle = "123.3.1..1.34..1"
    assert four.grade(puzzle).difficulty == "beginner"
    assert four.hint(puzzle).steps[-1].place == [("r1c4", "4")]
    explanation = four.explain(puzzle)
    assert four.is_solution(explanation.reached)
    assert str(explanation).startswith("r1c4 is 4: no other symbol is left for it.\n")
    assert four.check("12....3...4..3..").conflict == ["r1c1", "r1c2", "r2c3"]
    assert (four.grade().verdict, four.grade().difficulty) == ("multiple", None)
