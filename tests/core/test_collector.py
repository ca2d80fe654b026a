import gc
import weakref

import pytest

from cardbase.core.collector import growing


class Ring:
    def __init__(self):
        self.next = self


@pytest.fixture
def full_collections():
    """Those that start during the test, with a collector that is quick to start one."""
    started, before = [], gc.get_threshold()

    def note(phase, info):
        if phase == "start" and info["generation"] == 2:
            started.append(info)

    gc.freeze()  # So that the test's own objects are most of those that Python counts.
    gc.collect()
    gc.set_threshold(10, 1, 1)
    gc.callbacks.append(note)
    yield started
    gc.callbacks.remove(note)
    gc.set_threshold(*before)
    gc.unfreeze()


def test_growing_work_has_no_full_collection_and_later_work_has(full_collections):
    with growing():
        full_collections.clear()
        with growing():
            kept = [[] for _ in range(2_000)]
        kept += [[] for _ in range(2_000)]
        assert not full_collections
    kept += [[] for _ in range(2_000)]
    assert full_collections


def test_one_piece_of_work_frees_the_cycles_of_the_last(full_collections):
    with growing():
        rings = [Ring() for _ in range(2_000)]
        first = weakref.ref(rings[0])
        del rings
        assert first()
    with growing():
        assert first() is None


def test_a_failure_leaves_the_collector_as_it_was():
    before = gc.get_threshold()
    with pytest.raises(KeyError), growing():
        raise KeyError
    assert gc.get_threshold() == before
