"""Equal tiles are one object, whatever threads and forks do."""

import gc
import os
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

import boardgames_core as bg
from tests.support.playing import python

FORKS = """
import os, signal, sys, threading, warnings
import boardgames_core as bg
from boardgames_core import Layout, PathTile  # loaded first: Python itself locks an import

warnings.simplefilter("ignore")
grid, inside, done = bg.HexGrid(1), threading.Semaphore(0), threading.Semaphore(0)

def stop_at_every_line(frame, event, arg):
    if frame.f_code.co_name in ("__new__", "_interned", "code", "setdefault"):
        inside.release()
        done.acquire()
        return stop_at_every_line

def work():
    sys.settrace(stop_at_every_line)
    bg.Layout(grid).lay("b2", bg.PathTile([(0, 1)]))
    sys.settrace(None)
    finished.set()
    inside.release()

finished, forks = threading.Event(), 0
threading.Thread(target=work, daemon=True).start()
while inside.acquire() and not finished.is_set():
    if not (child := os.fork()):
        signal.alarm(10)
        tile = bg.PathTile([(0, 1)])
        os._exit(bg.Layout(grid).lay("b2", tile)["b2"] is not bg.PathTile([(1, 0)]))
    assert os.waitpid(child, 0)[1] == 0
    forks += 1
    done.release()
print(forks)
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_child_makes_and_lays_tiles_wherever_another_thread_was_at_the_fork():
    run = python("-c", FORKS)
    assert run.stderr == ""
    assert int(run.stdout) > 20


def test_threads_that_make_and_lay_the_same_tiles_get_equal_layouts():
    grid = bg.SquareGrid(1)

    def lay_all(_):
        tiles = (bg.PathTile([(0, port)], 4, 50) for port in range(1, 200))
        return [bg.Layout(grid, {"a1": tile}, 50) for tile in tiles]

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            first, *others = pool.map(lay_all, range(4))
    finally:
        sys.setswitchinterval(interval)
    assert others == [first] * 3
    assert [layout["a1"].routes for layout in first] == [((0, port),) for port in range(1, 200)]


def test_a_tile_that_nobody_holds_is_forgotten_and_can_be_made_again():
    reference = weakref.ref(bg.PathTile([(0, 16)], sides=17))
    gc.collect()
    assert reference() is None
    assert bg.PathTile([(0, 16)], sides=17) is bg.PathTile([(16, 0)], sides=17)
