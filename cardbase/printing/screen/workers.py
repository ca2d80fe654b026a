"""Draws faces in other processes, one for each core, so that pages keep their interpreter."""

from collections.abc import Iterator
from contextlib import contextmanager
from queue import LifoQueue

from cardbase.core.processes import Worker, WorkerDiedError
from cardbase.printing.screen.orders import FaceImage, FaceOrder

_NICENESS = 5  # Pages come first.


class Workers:
    """Draws in the calling thread, except while `running`."""

    def __init__(self) -> None:
        self._idle: LifoQueue[Worker] | None = None

    @contextmanager
    def running(self, count: int) -> Iterator[None]:
        workers = [Worker("cardbase.printing.screen.drawing:draw", _NICENESS) for _ in range(count)]
        # Last in, first out: a second process starts only when two faces are wanted at once.
        idle = LifoQueue[Worker]()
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
            image: FaceImage = worker.call(order)
        except WorkerDiedError:
            image = worker.call(order)
        finally:
            idle.put(worker)
        return image


face_workers = Workers()
