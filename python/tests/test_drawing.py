import xml.etree.ElementTree as ET

import pytest

import xsolve
from xsolve import InputError, InputWarning, Model

PUZZLE = "123.3.1..1.34..1"


def texts(svg):
    return [text.text for text in ET.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


def test_a_notebook_gets_a_picture(four):
    digits = [text for text in texts(four.board(PUZZLE)._repr_svg_()) if text.isdigit()]
    assert sorted(digits) == sorted(PUZZLE.replace(".", ""))
    [made] = Model.load("kenken-template").generate(seed=1)
    assert made._repr_svg_() == made.puzzle._repr_svg_()
    assert len(texts(made._repr_svg_())) > len(made.model.rules) > 5
    assert "<b>&" in texts(Model.from_dict({"extends": "sudoku4", "name": "<b>&"})._repr_svg_())


@pytest.mark.parametrize("ending", ["svg", "png", "pdf", "html"])
def test_a_board_is_drawn_as_the_command_line_draws_it(command, four, tmp_path, ending):
    ours, theirs = tmp_path / f"ours.{ending}", tmp_path / f"theirs.{ending}"
    four.board(PUZZLE).draw(ours, answers=True, title="Class 7")
    command("render", "-m", "sudoku4", "--puzzle", PUZZLE, "--answers", "--title", "Class 7", "-o", theirs)
    assert ours.read_bytes() == theirs.read_bytes()


def test_a_book_is_that_of_the_command_line(command, star, tmp_path):
    flags = "--per-page 4 --answers-per-page 6 --paper a5 --margin 9mm --gutter 4mm --first-page 3 --author A"
    flags += " --subtitle B --name-line --black --no-level"
    command("generate", "-m", "hexagram", "-n", 5, "--seed", 1, "-o", tmp_path / "book.pdf", *flags.split())
    pages = {"per_page": 4, "answers_per_page": 6, "paper": "a5", "margin": "9mm", "gutter": "4mm"}
    words = {"first_page": 3, "author": "A", "subtitle": "B", "name_line": True, "show_level": False}
    book = xsolve.render(star.generate(5, seed=1), "pdf", black=True, **pages, **words)
    assert book == (tmp_path / "book.pdf").read_bytes()


@pytest.mark.parametrize("ending", ["svg", "html"])
@pytest.mark.parametrize("level", [None, "beginner"])
def test_new_puzzles_are_drawn_as_the_command_line_draws_them(command, star, tmp_path, ending, level):
    flags = ["--difficulty", level] if level else []
    command("generate", "-m", "hexagram", "-n", 2, "--seed", 1, "-o", tmp_path / f"theirs.{ending}", *flags)
    ours = xsolve.render(star.generate(2, seed=1, difficulty=level), ending)
    assert ours == (tmp_path / f"theirs.{ending}").read_bytes()


def test_the_order_of_options_does_not_matter(four):
    board = four.board(PUZZLE)
    plain = xsolve.render(board, "svg")
    assert xsolve.render(board, "svg", answers=False, answers_per_page=4) == plain
    assert xsolve.render(board, "svg", answers_per_page=4, answers=False) == plain


def test_a_page_can_go_without_its_hints_and_answers(four):
    board = four.board(PUZZLE)
    assert b"no other symbol is left" in xsolve.render(board, "html")
    for option in ({"hints": False}, {"secret_answers": True}):
        assert b"no other symbol is left" not in xsolve.render(board, "html", **option)
    assert b'lang="ja"' in xsolve.render(board, "html", language="ja")


def test_a_puzzle_that_is_not_unique_is_pointed_out(four):
    with pytest.warns(InputWarning, match="its verdict is `multiple`"):
        assert "several solutions" in texts(xsolve.render(four.givens, "svg", answers=True))


def test_bad_options_are_refused_and_nothing_is_written(four, tmp_path):
    for options, error, words in [
        ({"perpage": 2}, TypeError, "unknown option 'perpage'"),
        ({"per_page": "2"}, TypeError, "per_page"),
        ({"per_page": 99}, InputError, "from 1 to 48"),
        ({"paper": "a44"}, InputError, "a44"),
        ({"language": "xx"}, InputError, "en, ja, zh"),
        ({"fonts": [tmp_path / "absent.ttf"]}, InputError, r"absent\.ttf"),
    ]:
        with pytest.raises(error, match=words):
            four.board(PUZZLE).draw(tmp_path / "book.pdf", **options)
    with pytest.raises(InputError, match=r"\.svg, \.png"):
        four.givens.draw(tmp_path / "board.jpg")
    with pytest.raises(InputError, match="no puzzle to draw"):
        xsolve.draw([], tmp_path / "book.pdf")
    with pytest.raises(TypeError, match=r"model\.board"):
        xsolve.draw([PUZZLE], tmp_path / "book.pdf")
    with pytest.raises(FileNotFoundError, match="absent"):
        four.givens.draw(tmp_path / "absent" / "board.svg")
    assert not list(tmp_path.iterdir())
