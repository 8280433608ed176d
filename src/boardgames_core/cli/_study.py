"""The ``simulate`` and ``compare`` commands."""

from __future__ import annotations

import argparse
import contextlib
import json
import math
from collections.abc import Iterator
from typing import Any

from ..analysis import Comparison, Report, compare, simulate
from ..errors import BotError, OptionError
from ._choices import chosen_bot, chosen_rules, own_classes, split_seats
from ._pool import workers
from ._progress import chosen_progress
from ._saving import rescue
from ._terminal import Terminal


def run_simulate(args: argparse.Namespace, terminal: Terminal) -> None:
    """Report on one ruleset."""
    rules = chosen_rules(args, own_classes(args.rules_file), players=_players(args))
    with _run(args) as settings:
        report = simulate(rules, **settings)
    _write(report, _facts(report), args.format, terminal)


def run_compare(args: argparse.Namespace, terminal: Terminal) -> None:
    """Set a ruleset beside the same one with more rules or other options."""
    if not args.with_rule and not args.with_option:
        raise OptionError("say what the second ruleset adds, by --with-rule or --with-option")
    using, players = own_classes(args.rules_file), _players(args)
    rules = chosen_rules(args, using, players=players)
    other = chosen_rules(
        args, using, players=players, more_options=args.with_option, more_rules=args.with_rule
    )
    with _run(args) as settings:
        result = compare(rules, other, **settings)
    _write(result, {"a": _facts(result.a), "b": _facts(result.b)}, args.format, terminal)


def _players(args: argparse.Namespace) -> int | None:
    count = len(split_seats(args.bots))
    return count if count > 1 else None


@contextlib.contextmanager
def _run(args: argparse.Namespace) -> Iterator[dict[str, Any]]:
    """Give the arguments that both studies take, and keep the record if a bot fails."""
    bots = [chosen_bot(text) for text in split_seats(args.bots)]
    progress = chosen_progress(args.progress)
    try:
        with workers(args.jobs, args.rules_file) as pool:
            run = {"games": args.games, "seed": args.seed, "max_actions": args.max_actions}
            yield {**run, "bots": bots, "executor": pool, "progress": progress}
    except BotError as error:
        path = rescue(error.record, "bot-error")
        raise BotError(f"{error}; the game is saved as {path}", error.record) from error


def _facts(report: Report) -> dict[str, object]:
    names = "title", "bots", "games", "seed", "max_actions", "unfinished"
    return {name: getattr(report, name) for name in names}


def _write(
    result: Report | Comparison, facts: dict[str, object], form: str, terminal: Terminal
) -> None:
    if form == "json":
        # One game gives no interval, and JSON has no infinity.
        rows = [
            {key: None if cell in (math.inf, -math.inf) else cell for key, cell in row.items()}
            for row in result.rows()
        ]
        print(json.dumps({**facts, "measures": rows}, indent=2))
    elif form == "csv":
        print(result.to_csv(), end="")
    else:
        terminal.say(str(result))
