"""The ``table`` command, as a process."""

import base64
import contextlib
import os
import re
import shlex
import shutil
import signal
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import pytest

import boardgames_core as bg
from boardgames_core.cli import _table, main
from tests.cli.processes import AS_FROM_A_SHELL, under_a_shell
from tests.support.playing import ROOT
from tests.support.table import Link, fetch, until


@contextlib.contextmanager
def running(*args, cwd, **env):
    """Start the command, and give the process and the link on its first line."""
    with subprocess.Popen(
        [sys.executable, "-m", "boardgames_core", "table", "--port", "0", *map(str, args)],
        cwd=cwd,
        env={**os.environ, **env},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        **AS_FROM_A_SHELL,
    ) as process:
        try:
            address = urlsplit(process.stdout.readline().strip())
            assert (address.scheme, address.hostname) == ("http", "127.0.0.1")
            yield process, Link(address.port, address.path)
        finally:
            process.kill()


def test_a_language_is_that_of_the_terminal_and_of_every_page(tmp_path):
    flags = "--language", "fr", "--no-browser"
    with running("indigo", *flags, cwd=tmp_path, PYTHONUTF8="1") as (process, host):
        assert process.stdout.readline().startswith("Cette adresse est celle de l'hôte")
        assert host.scene(languages=["en"])["prompt"] == "Posez votre tuile"


def test_a_killed_table_has_lost_no_move_and_a_new_game_gets_a_file_of_its_own(tmp_path):
    rules = "--rules-file", ROOT / "examples/cookbook/indigo.py", "--rule", "highways"
    flags = "--seats", "human", "--save", "a.json", "--svg", "a.svg", "--no-browser"
    with running("indigo", *rules, *flags, cwd=tmp_path) as (process, host):
        assert fetch(host.table, "/").status == 403
        assert [rule["name"] for rule in host.scene()["help"]["house_rules"]] == ["highways"]
        lines = [process.stdout.readline() for _ in range(5)]
        first = Link(host.table, urlsplit(lines[2].split()[-1]).path)
        first.play()
        record = host.ask("record").data["text"]
        assert (tmp_path / "a.json").read_text() == record
        assert "swap-once" in host.ask("form").body.decode()
        host.ask("new", rules={"game": "zauberlehrling"}, seats=["human"])
        host.play("roll")
    assert (tmp_path / "a.json").read_text() == record
    game = bg.load(tmp_path / "zauberlehrling-1.json")
    assert (game.revision, (tmp_path / "a.svg").read_text()) == (1, game.svg(None))


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal, and runs a shell")
def test_the_browser_is_opened_and_an_interrupted_game_is_kept(tmp_path):
    browser = "sh -c 'echo $0 > opened' %s"
    seats = "--seats", "human,search:budget=9"
    with running("indigo", *seats, cwd=tmp_path, BROWSER=browser) as (process, host):
        until((tmp_path / "opened").exists)
        assert until((tmp_path / "opened").read_text).strip().endswith(host.path)
        host.play()
        process.send_signal(signal.SIGINT)
        out, err = process.communicate()
    assert (process.returncode, err) == (0, "")
    words, port = shlex.split(out.partition("To go on: ")[2]), ("--port", str(host.table))
    assert words == ["boardgames-core", "table", "--resume", "indigo-1.json", *seats, *port]
    with running(*words[2:], "--no-browser", cwd=tmp_path) as (_, host):
        until(lambda: host.scene()["revision"] == 2)


@pytest.mark.skipif(os.name != "posix", reason="signals")
@pytest.mark.parametrize("signals", ["SIGKILL", "SIGHUP SIGHUP"])
def test_with_no_flag_a_killed_table_goes_on_by_the_command_that_it_began_with(signals, tmp_path):
    with running("indigo", "--seats", "human", "--no-browser", cwd=tmp_path) as (process, host):
        host.play(str(bg.load(tmp_path / "indigo-1.json").legal_actions()[0]))
        record = host.ask("record").data["text"]
        for name in signals.split():
            process.send_signal(getattr(signal, name))
        words = shlex.split(process.stdout.read().partition("To go on later:")[2])
    assert [path.read_text() for path in tmp_path.glob("*.json")] == [record]
    assert words[-1] == "--no-browser"
    with running(*words[2:], cwd=tmp_path):
        assert host.scene()["revision"] == 1  # by the link of the day before


def test_the_links_have_a_file_of_their_own_and_work_again_for_a_later_game(tmp_path):
    flags = "--seats", "human", "--host", "127.0.0.1", "--no-browser"
    with running("indigo", *flags, cwd=tmp_path) as (process, host):
        bo = Link(host.table, f"/{host.ask('players').data['seats'][1]['link']}/")
        host.ask("new", rules={"game": "zauberlehrling"}, seats=["human"])
        record = host.ask("record").data["text"]
        process.kill()
        words = shlex.split(process.stdout.read().rpartition("To go on later:")[2])
    secret = (tmp_path / "zauberlehrling-1.json.links").read_text().split()[0]
    assert [each in record for each in (secret, host.path[-33:-1])] == [False, False]
    assert words[4:] == ["--host", "127.0.0.1", "--port", str(host.table), "--no-browser"]
    with running(*words[2:], cwd=tmp_path):
        assert (bo.scene()["help"]["title"], bo.scene()["own"]) == ("Zauberlehrling", [1])


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("bash") or os.name != "posix", reason="a shell in a terminal")
def test_a_table_whose_terminal_is_closed_under_a_shell_comes_back_with_its_links(tmp_path):
    def is_closed():
        with socket.socket() as line:
            return line.connect_ex(("127.0.0.1", host.table)) != 0

    flags = "--seats", "human", "--port", "0", "--no-browser"
    with under_a_shell("table", "indigo", *flags, cwd=tmp_path) as terminal:
        screen = terminal.until(b"--no-browser\r\n", after=b"To go on later:")
        address = urlsplit(re.search(r"http://\S+", screen)[0])
        host = Link(address.port, address.path)
        host.play(str(bg.load(tmp_path / "indigo-1.json").legal_actions()[0]))
    until(is_closed)
    with running(*shlex.split(screen.partition("To go on later:")[2])[2:], cwd=tmp_path):
        assert host.scene()["revision"] == 1


@pytest.mark.parametrize(
    ("flags", "files"),
    [
        ((), ["indigo-1.json", "indigo-2.json", "indigo-3.json"]),
        (("--save", "a.json"), ["a.json", "indigo-1.json", "indigo-2.json"]),
        (("--no-save",), []),
    ],
)
def test_a_game_that_the_page_replaces_by_one_of_the_same_seed_stays(flags, files, tmp_path):
    earlier = bg.new_game("indigo", seed=7)
    for _ in range(5):  # so that its revision is the later one, as after an undo at the table
        earlier.play("e4 02-14-35")
        earlier.undo()
    flags += "--seats", "human", "--seed", 7, "--no-browser"
    with running("indigo", *flags, cwd=tmp_path) as (_, host):
        host.play("e4 02-14-35")
        file = base64.b64encode(bg.dumps(earlier).encode()).decode()
        assert host.ask("open", file=file).status == 200
        host.play("c5 02-14-35")
        assert host.ask("new", rules={"game": "indigo"}, seats=["human"], seed="7").status == 200
        host.play("d5 02-14-35")
    assert set(os.listdir(tmp_path)) == {*files, *(f"{name}.links" for name in files)}
    cells = [str(bg.load(tmp_path / name).history[2])[:2] for name in files]
    assert cells == ["e4", "c5", "d5"][: len(files)]


def test_a_taken_port_is_refused_unless_it_was_only_the_usual_one(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert main(["table", "indigo", "--port", str(port)]) == 1
        assert "--port 0 takes a free one" in capsys.readouterr().err
        assert os.listdir() == []
        monkeypatch.setattr(_table, "_USUAL_PORT", port)
        with _table._listening(None, "127.0.0.1", None) as server:
            assert server.server_port != port


def test_on_all_addresses_the_printed_one_is_the_networks(monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "den")
    monkeypatch.setattr(socket, "gethostbyname_ex", lambda _: ("", [], ["127.0.1.1", "192.0.2.7"]))
    assert _table._names_for("0.0.0.0") == ["192.0.2.7", "den", "den.local"]


def test_a_resumed_table_seats_those_who_played(tmp_path):
    with running("indigo", "--seats", "human,human", "--no-browser", cwd=tmp_path) as (_, host):
        host.play(str(bg.load(tmp_path / "indigo-1.json").legal_actions()[0]))
    with running("--resume", "indigo-1.json", "--no-browser", cwd=tmp_path) as (_, host):
        assert [seat["player"] for seat in host.ask("players").data["seats"]] == ["human"] * 2


def test_a_seat_on_its_own_device_stays_off_the_hosts_page_after_a_restart(tmp_path):
    resumed = "--resume", "indigo-1.json", "--no-browser"
    with running("indigo", "--seats", "human", "--no-browser", cwd=tmp_path) as (_, host):
        Link(host.table, f"/{host.ask('players').data['seats'][0]['link']}/").scene(join=True)
    with running(*resumed, cwd=tmp_path) as (_, host):
        scene = host.scene(lifted=0)
        assert (scene["own"], scene["away"], scene["actions"]) == ([1], [0], [])
        host.ask("seat", seat=0, player="human", away=False)
    with running(*resumed, cwd=tmp_path) as (_, host):
        assert host.scene()["own"] == [0, 1]
