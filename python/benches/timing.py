"""What the benchmarks share."""

import statistics
import time
from collections.abc import Callable, Iterable, Mapping

SHORTEST_ROUND = 0.2
"""A quicker job is repeated within its round, so that the clock's grain and a stray pause do not show."""

LONG_ROUND = 3.0
"""A job that takes longer than this is timed only once."""


def race(
    jobs: Mapping[str, Callable[[], object]], is_right: Callable[[object], bool], rounds: int = 5
) -> dict[str, float]:
    """The median seconds of each job. They take turns, and each one's answers are checked off the clock."""
    times: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(rounds):
        for name, job in jobs.items():
            if sum(times[name][:1]) < LONG_ROUND:
                seconds, answer = timed(job)
                assert is_right(answer), f"{name} gave a wrong answer"
                times[name].append(seconds)
    return {name: statistics.median(taken) for name, taken in times.items()}


def timed(job: Callable[[], object]) -> tuple[float, object]:
    calls = 0
    started = time.perf_counter()
    while True:
        answer = job()
        calls += 1
        seconds = time.perf_counter() - started
        if seconds >= SHORTEST_ROUND:
            return seconds / calls, answer


def row(cells: Iterable[str]) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def heading(cells: list[str]) -> None:
    print()
    row(cells)
    row(["---"] * len(cells))


def figure(number: float) -> str:
    """Three digits, with no exponent."""
    return f"{float(f'{number:.3g}'):,g}"
