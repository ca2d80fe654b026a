"""Draws faces in other processes, one for each core, so that pages keep their interpreter.

A worker reads orders from a pipe and ends when that closes, so it never outlives the site, however
the site ends. Those of `concurrent.futures` would, and the death of one would break them all.
"""

import os
import pickle
import signal
import subprocess
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from queue import LifoQueue

from cardbase.printing.screen.orders import FaceImage, FaceOrder

_NICENESS = 5  # Pages come first.
_DEATH = (OSError, EOFError, pickle.UnpicklingError)


class _Worker:
    """One process, which starts at its first order and again if it has died."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def draw(self, order: FaceOrder) -> FaceImage:
        try:
            answer = self._ask(order)
        except _DEATH:
            answer = self._ask(order)
        if isinstance(answer, str):
            raise RuntimeError(f"A face could not be drawn.\n{answer}")
        return answer

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()

    def _ask(self, order: FaceOrder) -> FaceImage | str:
        message = pickle.dumps(order)
        process = self._process = self._process or _start_process()
        assert process.stdin
        assert process.stdout
        try:
            process.stdin.write(message)
            process.stdin.flush()
            answer: FaceImage | str = pickle.load(process.stdout)
        except _DEATH:
            self.stop()
            raise
        return answer


class Workers:
    """Draws in the calling thread, except while `running`."""

    def __init__(self) -> None:
        self._idle: LifoQueue[_Worker] | None = None

    @contextmanager
    def running(self, count: int) -> Iterator[None]:
        workers = [_Worker() for _ in range(count)]
        # Last in, first out: a second process starts only when two faces are wanted at once.
        idle = LifoQueue[_Worker]()
        for worker in workers:
            idle.put(worker)
        self._idle = idle if workers else None
        try:
            yield
        finally:
            self._idle = None
            for worker in workers:
                worker.stop()

    def draw(self, order: FaceOrder) -> FaceImage:
        if (idle := self._idle) is None:
            from cardbase.printing.screen.drawing import draw

            return draw(order)
        worker = idle.get()
        try:
            return worker.draw(order)
        finally:
            idle.put(worker)


face_workers = Workers()


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _start_process() -> "subprocess.Popen[bytes]":
    # It imports from where we do, and not from the current folder.
    variables = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-P", "-m", __name__]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=variables)


def _work() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the site, which then stops us.
    if sys.platform != "win32":
        os.nice(_NICENESS)
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    with suppress(*_DEATH):
        while True:
            answers.write(pickle.dumps(_answer(pickle.load(sys.stdin.buffer))))
            answers.flush()


def _answer(order: FaceOrder) -> FaceImage | str:
    try:
        return face_workers.draw(order)
    except Exception:
        return traceback.format_exc()


if __name__ == "__main__":
    _work()
