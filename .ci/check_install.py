"""Check that the installed command plays each named game, serves its table, and speaks French."""

import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import urljoin, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import boardgames_core as bg

COMMAND = Path(sys.executable).with_name("boardgames-core")
FRENCH = {"indigo": "pioche une tuile", "zauberlehrling": "la perle rouge"}
BROWSER = build_opener(ProxyHandler({}), HTTPCookieProcessor())
# How a page names a file, and how a script imports another.
NAMED = re.compile(r'(?:<(?:link|script) [^>]*(?:src|href)=|\bfrom (?="\./))"([^"]+)"')


def play(game: str, bot: str, *flags: str) -> str:
    """Let a bot play against random ones to the end, and return all that is shown."""
    seats = bot + ",random" * (bg.new_ruleset(game).players - 1)
    arguments = [COMMAND, "play", game, "--seats", seats, "--seed", "1", *flags]
    return subprocess.run(arguments, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def play_in_french(game: str) -> None:
    """Check that the library's catalogue is installed, and a bundled game's own."""
    shown = play(game, "random", "--language", "fr")
    for words in ("Scores : ", FRENCH.get(game, "")):
        assert words in shown, words


def fetch_page(address: str) -> int:
    """Fetch the table's page with every file that it needs, and return how many those are."""
    files = [address]
    for file in files:
        assert urlsplit(file).netloc == urlsplit(address).netloc, file
        text = BROWSER.open(file, timeout=30).read().decode()
        assert text, file
        files += sorted({urljoin(file, name) for name in NAMED.findall(text)}.difference(files))
    assert urljoin(address, "table.js") in files
    return len(files)


def fetch_scene(address: str) -> None:
    """Ask for the game as a French browser does, and check the picture and the page's words."""
    body = json.dumps({"languages": ["fr"]}).encode()
    request = Request(urljoin(address, "api/scene"), body, {"Content-Type": "application/json"})
    news = json.load(BROWSER.open(request, timeout=30))
    assert news["scene"]["svg"].startswith("<svg")
    assert news["words"]["texts"]["How to play"] == "Comment jouer"


def serve(game: str) -> int:
    """Visit the game's table, and return how many files it served."""
    arguments = [COMMAND, "table", game, "--port", "0", "--no-browser", "--no-save"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            address = server.stdout.readline().strip()
            fetch_scene(address)
            return fetch_page(address)
        finally:
            server.terminate()


if __name__ == "__main__":
    assert sys.argv[1:], "name the games"
    assert Path(bg.__file__).is_relative_to(sys.prefix), f"not installed here: {bg.__file__}"
    for name in sys.argv[1:]:
        result = re.findall(r".*Scores.*", play(name, "greedy"))[-1]
        play_in_french(name)
        print(f"{name}: {result} It speaks French, and its table served {serve(name)} files.")
