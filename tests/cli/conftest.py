import sys

import pytest

from boardgames_core.cli import main


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """The command in this process, which is faster where the process itself is not the point."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())

    def run(*args):
        try:
            status = main([str(arg) for arg in args])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run
