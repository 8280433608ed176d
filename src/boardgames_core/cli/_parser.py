"""The command's arguments."""

from __future__ import annotations

import argparse
from typing import NoReturn

from ..drawing import printable


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: error: {printable(message)} (see --help)\n")


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"boardgames-core {version('boardgames-core')}")
        parser.exit()


def build_parser() -> argparse.ArgumentParser:
    """Describe every command. A flag cannot be abbreviated, so that new ones break no script."""
    parser = _Parser(
        prog="boardgames-core",
        description="Play, show and study any installed board game.",
        epilog="To begin: boardgames-core play indigo",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, module: str, about: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=about, description=about, allow_abbrev=False)
        sub.set_defaults(run=(module, f"run_{name}"))
        sub.add_argument(
            "--rules-file",
            action="append",
            default=[],
            metavar="FILE.py",
            help="run a Python file of yours, to use its house rules and games by name",
        )
        sub.add_argument("--traceback", action="store_true", help="show where an error arose")
        return sub

    listing = command("list", "._list", "List games with their options and house rules, and bots.")
    listing.add_argument("game", nargs="?", metavar="GAME", help="list this game alone")
    _add_play(command("play", "._play", "Play a game, with people and bots in any seats."))
    _add_show(command("show", "._show", "Show a saved game."))
    _add_study(command("simulate", "._study", "Play many games between bots, and report."))
    compare = command("compare", "._study", "Find out what a rule or an option changes.")
    _add_study(compare)
    for flag, metavar in (("rule", "NAME[:KEY=VALUE,...]"), ("option", "KEY=VALUE")):
        about = f"a {flag} of the second ruleset alone".replace("a option", "an option")
        compare.add_argument(
            f"--with-{flag}", action="append", default=[], metavar=metavar, help=about
        )
    return parser


def _add_rules(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--players", type=int, metavar="N", help="the number of seats")
    add(
        "-o",
        "--option",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="an option of the game, such as hand_size=2 or board=FILE.json",
    )
    add(
        "-r",
        "--rule",
        action="append",
        default=[],
        metavar="NAME[:KEY=VALUE,...]",
        help="a house rule, such as first-to:points=6",
    )
    add("--rounds", type=int, metavar="N", help="play several rounds")
    add("--seed", help="decides all chance, and the bots' choices")


def _add_play(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", nargs="?", metavar="GAME", help="a game that the list command shows")
    _add_rules(parser)
    add(
        "--seats",
        metavar="WHO,WHO,...",
        help="'human' or a bot for each seat, such as human,search:budget=2000"
        " (default: a human against greedy bots)",
    )
    add("--names", metavar="NAME,NAME,...", help="the players' names")
    add("--manual-chance", action="store_true", help="enter dice and draws from a real table")
    add("--save", metavar="FILE", help="save to this new file after every move")
    add("--resume", metavar="FILE", help="go on with a saved game, and keep saving to its file")
    add("--svg", metavar="FILE", help="draw the position in this file after every move")


def _add_show(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("record", metavar="RECORD", help="a saved game, or - for standard input")
    add("--at", type=int, metavar="N", help="after N actions and the chance that follows them")
    add("--seat", type=int, metavar="N", help="as this seat sees it (default: a spectator)")
    add("--format", choices=["text", "svg", "json", "log"], default="text", help="(default: text)")


def _add_study(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", metavar="GAME", help="a game that the list command shows")
    _add_rules(parser)
    add("--bots", default="random", metavar="BOT,BOT,...", help="one for each seat, or one for all")
    add("--games", type=int, default=1000, metavar="N", help="(default: 1000)")
    add("--max-actions", type=int, metavar="N", help="when a game counts as unfinished")
    add("-j", "--jobs", type=int, default=1, metavar="N", help="the number of processes")
    add("--format", choices=["text", "json", "csv"], default="text", help="(default: text)")
    add(
        "--progress",
        action=argparse.BooleanOptionalAction,
        help="show progress on standard error (default: if that is a terminal)",
    )
