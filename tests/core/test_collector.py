import gc
import weakref

import pytest

from cardbase.core.collector import growing, paused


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


def test_what_paused_work_made_is_not_searched_afterwards_and_can_still_be_freed(full_collections):
    with paused():
        full_collections.clear()
        with paused():
            rings = [Ring() for _ in range(50_000)]
        assert not gc.isenabled()
    assert not any(isinstance(each, Ring) for young in (0, 1) for each in gc.get_objects(young))
    assert not full_collections
    first = weakref.ref(rings[0])
    del rings
    gc.collect()
    assert first() is None


@pytest.mark.parametrize("work", [growing, paused])
def test_a_failure_leaves_the_collector_as_it_was(work):
    before = gc.get_threshold()
    with pytest.raises(KeyError), work():
        raise KeyError
    assert (gc.get_threshold(), gc.isenabled()) == (before, True)
