"""Ways to time something. It imports none of the product, so that a new process starts cold."""

import multiprocessing
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from typing import Any

Config = dict[str, Any]
Rows = Iterator[list[str]]

COMMAND = [sys.executable, "-m", "cardslap_sim"]


def seconds(action: Callable[..., object], *arguments: Any, **options: Any) -> float:
    began = time.perf_counter()
    action(*arguments, **options)
    return time.perf_counter() - began


def best_of(rounds: int, measures: dict[str, Callable[[], float]]) -> dict[str, float]:
    """Interleaved, so that a busy spell of the machine falls on all alike."""
    runs = [{name: measure() for name, measure in measures.items()} for _ in range(rounds)]
    return {name: min(run[name] for run in runs) for name in measures}


def in_a_new_process(function: Callable[..., Any], *arguments: Any) -> Any:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(function, *arguments).result()


def command(*arguments: object) -> None:
    done = subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"{arguments} ended with {done.returncode}: {done.stderr}")


def peak_mb(*arguments: object) -> float:
    """Of a command. Ask from a new process, since a child's peak counts its parent's."""
    process = subprocess.Popen([*COMMAND, *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    return usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
