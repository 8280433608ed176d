"""Running a command, and ending it with one line if it fails."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from importlib import import_module

from ..errors import BoardGameError
from ._parser import build_parser
from ._terminal import Terminal


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command with these arguments, or those of the process. Return its exit status."""
    terminal, parser = Terminal(), build_parser()
    args = parser.parse_args(argv)
    try:
        if args.command is None:
            parser.print_help()
        else:
            module, function = args.run
            getattr(import_module(module, __package__), function)(args, terminal)
        sys.stdout.flush()
    except KeyboardInterrupt:
        terminal.complain("interrupted")
        return 130
    except BrokenPipeError:
        # The reader has had enough. Python flushes once more at exit, so give it somewhere to go.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except Exception as error:
        if getattr(args, "traceback", False):
            raise
        terminal.complain(f"error: {in_words(error)}")
        return 1
    return 0


def in_words(error: Exception) -> str:
    """Say what went wrong. An error that is not ours comes from a plug-in, or is a bug."""
    if isinstance(error, BoardGameError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return f"{type(error).__name__}: {error} (--traceback shows where)"
