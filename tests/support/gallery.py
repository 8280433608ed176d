"""The gallery's games: as classes, and as a package that is installed for another process."""

import atexit
import functools
import importlib
import shutil
import tempfile
from typing import NamedTuple

import boardgames_core as bg
from tests.support.playing import ROOT, python

FOLDER = ROOT / "examples/gallery"


class Exhibit(NamedTuple):
    module: object
    game: type
    house_rules: tuple[type, ...]


def _exhibit(path):
    module = importlib.import_module(f"boardgames_gallery.{path.stem}")
    own = [
        each
        for each in vars(module).values()
        if isinstance(each, type) and each.__module__ == module.__name__ and "name" in vars(each)
    ]
    (game,) = (cls for cls in own if issubclass(cls, bg.Ruleset))
    return Exhibit(module, game, tuple(cls for cls in own if issubclass(cls, bg.HouseRule)))


GALLERY = {
    exhibit.game.name: exhibit
    for exhibit in map(_exhibit, sorted(FOLDER.glob("boardgames_gallery/[a-z]*.py")))
}


@functools.cache
def installed_gallery():
    """Return the environment in which `command` and `python` find the gallery's games by name."""
    folder = tempfile.mkdtemp(prefix="gallery-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    flags = "--no-deps", "--no-build-isolation", "--no-index", "--target", folder
    done = python("-m", "pip", "install", *flags, FOLDER)
    assert done.returncode == 0, done.stderr
    return {"PYTHONPATH": folder}
