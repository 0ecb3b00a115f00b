import gzip
import pickle
from types import MappingProxyType

import numpy as np
import pytest

import xsolve
from xsolve import InputError, Model

LATIN = "symbols: 4\ngrid: 4x4\ngroups: [rows, columns]\n"


def test_a_model_comes_from_a_name_a_path_or_a_link(tmp_path):
    path = tmp_path / "latin.yaml.gz"
    path.write_bytes(gzip.compress(LATIN.encode()))
    assert Model.load("hexagram").count() == 48
    assert Model.load(path).count() == Model.load(str(path)).count() == 576
    thermo = Model.load("thermo")
    for target in ("sudokupad", "fpuzzles", "iss"):
        assert Model.load(thermo.export(to=target)).solve() == thermo.solve()
    assert Model.load("2x2:b1a4f2a3b").givens.line == "..1.4......2.3.."


def test_every_bundled_model_loads_and_survives_a_pickle():
    assert len(Model.bundled_names()) > 30
    for name in Model.bundled_names():
        model = Model.load(name)
        copy = pickle.loads(pickle.dumps(model))
        assert (copy.name, copy.rules, copy.givens) == (model.name, model.rules, model.givens)
        assert copy.is_template == name.endswith("-template")


def test_a_dict_says_what_yaml_says():
    text = "extends: sudoku4\nname: Ĉu 🙂\nrules: [{cage: r1c1 r1c2, clue: 3}]\ngivens: {r4c4: 2}\n"
    cage = MappingProxyType({"cage": "r1c1 r1c2", "clue": np.int64(3)})
    keys = {"extends": "sudoku4", "name": "Ĉu 🙂", "rules": (cage,), "givens": {"r4c4": 2}}
    assert Model.from_dict(keys).to_yaml() == Model.from_yaml(text).to_yaml()
    solution = Model.load("sudoku4").solve()
    assert Model.from_dict({"extends": "sudoku4", "givens": solution}).givens == solution
    drawn = {"symbols": range(2), "layout": "a b\nc .\n", "groups": ["a b", "a c"]}
    assert Model.from_dict(drawn).count() == 2


def test_a_mistake_has_its_line_and_its_cure():
    with pytest.raises(InputError) as caught:
        Model.from_yaml("extends: sudoku\ngropus: [diagonals]", "mine.yaml")
    for error in (caught.value, pickle.loads(pickle.dumps(caught.value))):
        assert (error.file, error.line, error.column) == ("mine.yaml", 2, 1)
        assert (error.cause, error.cure) == ("unknown key `gropus`", "did you mean `groups`?")
        assert str(error).startswith("mine.yaml:2: unknown key `gropus`\n    2 | gropus")
        assert isinstance(error, ValueError)


def test_a_mistake_in_a_dict_shows_its_key():
    with pytest.raises(InputError, match=r'"colums"\n.*\nhelp: did you mean `columns`'):
        Model.from_dict({"symbols": 4, "grid": "4x4", "groups": ["rows", "colums"]})
    with pytest.raises(TypeError, match="not `object`"):
        Model.from_dict({"symbols": object()})
    with pytest.raises(InputError, match="did you mean `hexagram`"):
        Model.load("hexagarm")


def test_a_collection_is_loaded_whole(tmp_path):
    path = tmp_path / "two.yaml"
    path.write_text("extends: sudoku4\n---\nextends: hexagram\n")
    assert [model.count() for model in Model.load_all(path)] == [288, 48]
    with pytest.raises(InputError, match=r"`Model\.load_all`"):
        Model.load(path)


def test_a_model_describes_itself(four):
    elements = four.with_symbols("elements")
    assert (elements.symbols, elements.numbers, elements.blank) == (["H", "He", "Li", "Be"], [1, 2, 3, 4], 0)
    assert four.cells[:5] == ["r1c1", "r1c2", "r1c3", "r1c4", "r2c1"]
    assert Model.load("killer").rules[0] == "the cage from r1c1 to r1c3 (clue 15)"
    assert repr(Model.load("hexagram")) == "<xsolve.Model 'Hexagram'>"


def test_the_package_carries_its_notices():
    assert "\npyo3 " in xsolve.licences().split("Crates that are not included")[0]
