"""xsolve as a guest of the interpreter: signals, threads, panics and the manual."""

import doctest
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import xsolve
from xsolve import ExactCover, Model

ROOT = Path(__file__).parents[2]

# The plain search tries every order of 28 symbols before it comes to the rule that cannot hold.
HOPELESS = "{symbols: 30, grid: 1x30, groups: [rows], rules: [{cells: r1c29 r1c30, holds: sum(x) == 2}]}"

ENDLESS = {
    "count": lambda sudoku: sudoku.count(engine="dlx"),
    "a count by merging": lambda _: Model.load("sudoku16").count(),
    "solve": lambda _: Model.from_yaml(HOPELESS).solve(engine="dfs"),
    "the next solution": lambda _: next(Model.from_yaml(HOPELESS).solutions(engine="dfs")),
    "all solutions": lambda sudoku: max(map(len, sudoku.solutions())),
    "an array": lambda sudoku: sudoku.count_many(np.zeros((100, 81)), engine="dlx"),
    "a list": lambda sudoku: sudoku.count_many([sudoku.givens] * 100, engine="dlx"),
    "generate": lambda sudoku: sudoku.generate(10**12, seed=1),
    "estimate": lambda _: Model.load("sudoku25").estimate(timeout=1e6),
    "a book": lambda sudoku: xsolve.render(sudoku.generate(seed=1) * 10**6, "html"),
    "a cover": lambda _: ExactCover([[a, b] for a in range(61) for b in range(a)]).count(engine="dfs"),
}


def interrupted(job):
    """The signal comes from another thread, which can send it only if the job lets go of the GIL."""
    timer = threading.Timer(0.3, signal.raise_signal, [signal.SIGINT])
    # A shell's background jobs ignore the signal.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            job()
    finally:
        timer.join()
        signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize("job", ENDLESS)
def test_ctrl_c_ends_a_job_that_would_never_end(sudoku, job):
    interrupted(lambda: ENDLESS[job](sudoku))
    assert sudoku.count(limit=3) == 3


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="there are no named pipes")
def test_ctrl_c_ends_the_wait_for_a_file(four, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    interrupted(lambda: four.read(tmp_path / "pipe"))
    interrupted(lambda: Model.load(tmp_path / "pipe"))


def test_a_panic_is_an_ordinary_exception(star):
    with pytest.raises(xsolve.InternalError, match="only a test; please report"):
        xsolve._native._panic()
    assert star.count() == 48


def test_threads_share_a_model():
    model = Model.load("sudoku4")
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(model.count, ["1" + "." * 15] * 50)) == [72] * 50
        solutions = model.solutions(engine="dfs")
        shares = list(pool.map(list, [solutions] * 4))
    assert sum(map(len, shares)) == len(set().union(*shares)) == 288


def run(code):
    ran = subprocess.run(
        [sys.executable, "-I", "-c", code], capture_output=True, text=True, timeout=120, check=False
    )
    return ran.returncode, ran.stdout, ran.stderr


@pytest.mark.parametrize(
    "call",
    [
        "sudoku.count(engine='dlx')",
        "sudoku.count_many(np.zeros((9, 81)), engine='dlx')",
        "sudoku.count_many(sudoku.givens for _ in itertools.count())",
        "sudoku.board(['1'] + ['.'] * 80)",
        "sudoku.board(collections.deque([0] * 81))",
        "ExactCover((item, item + 1) for item in itertools.count())",
        "ExactCover(time.sleep(0.001) or [1] for _ in itertools.count())",
        "ExactCover(iter(queue.Queue().get, None))",
        "ExactCover.from_matrix(np.zeros((400, 800))[:, ::2])",
        "ExactCover([[1]], primary=(1 for _ in itertools.count()))",
        "ExactCover.from_matrix([[1]], secondary=(0 for _ in itertools.count()))",
        "ExactCover.from_matrix([0, 1] for _ in itertools.count())",
    ],
)
def test_the_interpreter_can_exit_amid_a_daemon_threads_call(call):
    code = f"""
import collections, itertools, queue, threading, time, numpy as np
from xsolve import ExactCover, Model
sudoku = Model.load("sudoku")
unfinished = sudoku.solutions()
def work():
    while True:
        {call}
threading.Thread(target=work, daemon=True).start()
time.sleep(0.1)
"""
    assert run(code) == (0, "", "")


@pytest.mark.parametrize("ending", ["", "atexit._run_exitfuncs()"])
def test_a_daemon_thread_works_for_as_long_as_the_program_needs_it(ending):
    code = f"""
import atexit, queue, threading
options, counts = queue.Queue(), queue.Queue()
def finish():
    for option in [1], [1], None:
        options.put(option)
    print(counts.get())
atexit.register(finish)
from xsolve import ExactCover
threading.Thread(target=lambda: counts.put(ExactCover(iter(options.get, None)).count()), daemon=True).start()
{ending}
"""
    assert run(code) == (0, "2\n", "")


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
def test_a_forked_process_does_not_wait_for_its_parents_threads():
    code = """
import os, sys, warnings, xsolve
warnings.simplefilter("ignore")
big = xsolve.Model.load("sudoku25")
big.grade(timeout=0.001)
solutions = xsolve.Model.load("sudoku").solutions()
next(solutions)
if os.fork():
    sys.exit(os.waitstatus_to_exitcode(os.wait()[1]))
print(big.grade("1 1" + " ." * 623).verdict)
try:
    list(solutions)
except RuntimeError as error:
    print("forked" in str(error))
"""
    assert run(code) == (0, "none\nTrue\n", "")


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
def test_a_forked_process_does_not_wait_for_an_iterator_that_was_in_use():
    code = f"""
import os, sys, threading, time, warnings, xsolve
warnings.simplefilter("ignore")
solutions = xsolve.Model.from_yaml({HOPELESS!r}).solutions(engine="dfs")
threading.Thread(target=next, args=[solutions], daemon=True).start()
time.sleep(0.1)
if os.fork():
    sys.exit(os.waitstatus_to_exitcode(os.wait()[1]))
try:
    next(solutions)
except RuntimeError as error:
    print("forked" in str(error))
"""
    assert run(code) == (0, "True\n", "")


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
@pytest.mark.skipif(sys.version_info >= (3, 12), reason="later versions refuse a fork during the exit")
def test_a_process_that_is_forked_during_the_exit_does_not_pause():
    code = """
import os, queue, signal, threading, time, xsolve
star = xsolve.Model.load("hexagram")
def fork():
    time.sleep(0.3)
    if not os.fork():
        signal.alarm(60)
        print(star.count(), flush=True)
        os._exit(0)
threading.Thread(target=xsolve.ExactCover, args=[iter(queue.Queue().get, None)], daemon=True).start()
threading.Thread(target=fork, daemon=True).start()
time.sleep(0.1)
"""
    assert run(code) == (0, "48\n", "")


def test_numpy_is_needed_only_for_arrays():
    code = """
import sys
sys.modules["numpy"] = None
import xsolve
four = xsolve.Model.load("sudoku4")
[solution] = four.solve_many([[[0] * 4] * 4])
print(four.count_many([solution.tolist()]), xsolve.ExactCover.from_matrix([[1]]).count())
try:
    solution.to_numpy()
except ImportError:
    print("no arrays")
"""
    assert run(code) == (0, "[1] 1\nno arrays\n", "")


def test_everything_public_has_a_docstring():
    public = [getattr(xsolve, name) for name in xsolve.__all__ if not name.startswith("_")]
    public = [thing for thing in public if thing not in (xsolve.Level, xsolve.Verdict)]
    for owner in (xsolve.Board, ExactCover, Model):
        public += [getattr(owner, name) for name in vars(owner) if not name.startswith("_")]
    assert [thing for thing in public if not thing.__doc__] == []


@pytest.mark.parametrize("page", ["docs/python.md", "python/README.md", "python/xsolve/__init__.py"])
def test_the_examples_are_true(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (ROOT / page).read_text(encoding="utf-8").replace("\n```", "\n\n```")
    examples = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert (failed, tried > 0) == (0, True)
