"""A file that the command writes is whole or absent, and replaces nobody's work."""

import errno
import os
from pathlib import Path

import pytest

from boardgames_core.cli._saving._files import write_new, write_record
from tests.support.playing import python

FULL_DISK = """
import resource, sys
from boardgames_core.cli import main
resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50))
sys.exit(main())
"""
FAULTY = """
import attrs, boardgames_core as bg
@attrs.frozen(kw_only=True)
class Faulty(bg.HouseRule):
    name = "faulty"
    def after(self, state, before, action, emit):
        return state if state.turn < 3 else 1 / 0
"""


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="resource limits")
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("simulate indigo --games 2 --per-game games.csv", "games.csv"),
        ("sweep indigo --games 1 --vary hand_size=1 --svg plot.svg", "plot.svg"),
        ("play indigo", "indigo-1.json"),
        ("play indigo --svg g.svg", "g.svg"),
        ("play indigo --save g.json", "g.json"),
        ("table indigo --port 0 --no-browser", "indigo-1.json"),
        (
            "simulate indigo --rules-file ../faulty.py -r faulty",
            "the game could not be saved as rule-error-1.json",
        ),
    ],
)
def test_a_full_disk_leaves_no_file_and_the_error_names_it(arguments, cause, tmp_path):
    (tmp_path / "faulty.py").write_text(FAULTY)
    (folder := tmp_path / "full").mkdir()
    settings = {"TMPDIR": str(folder), "PYTHONDONTWRITEBYTECODE": "1"}
    done = python("-c", FULL_DISK, *arguments.split(), cwd=folder, **settings)
    assert (done.returncode, os.listdir(folder)) == (1, [])
    assert done.stderr.endswith(f" {cause}: File too large\n")
    assert ("ZeroDivisionError" in done.stderr) == ("faulty" in arguments)
    assert "Saved" not in done.stdout


def test_a_kill_while_a_new_file_is_written_leaves_nothing_under_its_name(tmp_path):
    script = "import os, boardgames_core.cli._saving._files as f; os.fsync = lambda _: os._exit(9)"
    assert python("-c", f"{script}; f.write_record('{{}}', 'game')", cwd=tmp_path).returncode == 9
    assert [path.suffix for path in tmp_path.iterdir()] == [".tmp"]


@pytest.mark.parametrize("links", [True, False])
def test_a_name_that_is_taken_during_the_write_is_left_to_its_owner(links, tmp_path, monkeypatch):
    def no_links(*paths):
        raise OSError(errno.EPERM, "Operation not permitted")

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "fsync", lambda _: Path("game-1.json").write_text("theirs"))
    if not links:
        monkeypatch.setattr(os, "link", no_links)
    assert write_record("ours", "game") == "game-2.json"
    with pytest.raises(FileExistsError, match=r"game-2\.json"):
        write_new("game-2.json", "later")
    found = {path.name: path.read_text() for path in tmp_path.iterdir()}
    assert found == {"game-1.json": "theirs", "game-2.json": "ours"}
