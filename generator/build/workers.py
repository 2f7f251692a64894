"""Share slow, pure work among processes. It works under any start method, and leaves no process behind."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from generator.source.problems import TripsheetError

T = TypeVar("T")
R = TypeVar("R")
_work: Callable[[Any], Any]


def share(
    prepare: Callable[..., Callable[[T], R]], given: tuple[Any, ...], tasks: Sequence[T], jobs: int
) -> Iterator[tuple[int, R]]:
    """Yield each task's index and result, as it is finished.

    `prepare(*given)` runs once in each process, and returns the function that does one task.
    """
    jobs = min(jobs, len(tasks))
    if jobs < 2:
        if tasks:
            yield from enumerate(map(prepare(*given), tasks))
        return
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, initializer=_start, initargs=(prepare, given))
    try:
        futures = {pool.submit(_do, task): i for i, task in enumerate(tasks)}
        for future in as_completed(futures):
            yield futures.pop(future), future.result()
    except BaseException as error:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        if isinstance(error, BrokenProcessPool):
            message = "a worker process died, perhaps for lack of memory. Build again; --jobs 1 uses the least."
            raise TripsheetError(message) from None
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def forks() -> bool:
    """Whether workers start with what this process has imported."""
    return multiprocessing.get_start_method() == "fork"


def _start(prepare: Callable[..., Callable[[Any], Any]], given: tuple[Any, ...]) -> None:
    global _work
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _work = prepare(*given)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _do(task: Any) -> Any:
    return _work(task)
