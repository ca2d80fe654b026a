"""Calls a function in another process, at low priority, so that pages keep their interpreter.

A worker is a fresh interpreter on every system. It reads orders from a pipe and ends as soon as
that closes, so it never outlives the site, however the site ends. Those of `concurrent.futures`
would, and the death of one would break them all.
"""

import os
import pickle
import pkgutil
import signal
import subprocess
import sys
import traceback
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import IO, Any

from cardbase.core.collector import calm_collector

_BROKEN_PIPE = (OSError, ValueError, EOFError, pickle.UnpicklingError)


class WorkerDiedError(Exception):
    """The process ended before it answered. The argument is its exit status."""


class Worker:
    """One process, which starts at its first order and again if it has died."""

    def __init__(self, function: str, niceness: int) -> None:
        """`function` is written `module:name`."""
        self._command = [sys.executable, "-P", "-m", __name__, function, str(niceness)]
        self._process: subprocess.Popen[bytes] | None = None

    def call(self, *arguments: object) -> Any:
        """Give the function's result. What it raises comes as a RuntimeError."""
        order = pickle.dumps(arguments)
        if self._process and self._process.poll() is not None:
            self.stop()
        process = self._process = self._process or self._start()
        assert process.stdin
        assert process.stdout
        try:
            process.stdin.write(order)
            process.stdin.flush()
            result, failure = pickle.load(process.stdout)
        except _BROKEN_PIPE:
            self.stop()
            raise WorkerDiedError(process.wait()) from None
        if failure:
            raise RuntimeError(f"A worker process failed.\n{failure}")
        return result

    def stop(self) -> None:
        """End the process at once. Any thread may call this."""
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()

    def _start(self) -> "subprocess.Popen[bytes]":
        return subprocess.Popen(
            self._command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # It imports from where we do, and not from the current folder.
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),  # Windows's nice.
        )


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _work(name: str, niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the site, which then stops us.
    if sys.platform != "win32":
        os.nice(niceness)
    calm_collector()
    pipe, answers = _take_pipes()
    function, orders = pkgutil.resolve_name(name), SimpleQueue[Any]()
    Thread(target=_listen, args=(pipe, orders), daemon=True).start()
    with suppress(OSError):
        while True:
            answers.write(_answer(function, orders.get()))
            answers.flush()


def _take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Move the pipes off the standard streams, which a library may print to or wait on."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return pipes


def _listen(pipe: IO[bytes], orders: "SimpleQueue[Any]") -> None:
    """Has a thread of its own, so that the site's end is noticed in the middle of long work."""
    try:
        while True:
            orders.put(pickle.load(pipe))
    except _BROKEN_PIPE:
        pass
    except Exception:
        traceback.print_exc()
    os._exit(0)


def _answer(function: Any, arguments: tuple[object, ...]) -> bytes:
    try:
        return pickle.dumps((function(*arguments), ""))
    except Exception:
        return pickle.dumps((None, traceback.format_exc()))


if __name__ == "__main__":
    _work(sys.argv[1], int(sys.argv[2]))
