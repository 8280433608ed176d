"""The length of each gallery game, and its random playouts beside python-chess's.

Run with ``python -m tests.benchmarks.gallery``. The method is that of ``playouts``. A step is a
player's action or a result of chance. Code lines leave out blank lines, comments and docstrings.
"""

import ast
import inspect
import sys

from tests.benchmarks.playouts import chess_moves, race, show, steps
from tests.support.playing import ROOT


def lines(module):
    """Return how many lines a module has in all, and how many of them are code."""
    source = inspect.getsource(module)
    texts = (
        node
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    )
    prose = {number for node in texts for number in range(node.lineno, node.end_lineno + 1)}
    rows = dict(enumerate(source.splitlines(), 1))
    return len(rows), sum(n not in prose and row.strip()[:1] not in "#" for n, row in rows.items())


if __name__ == "__main__":
    sys.path.append(str(ROOT / "examples/gallery"))
    from tests.support.gallery import GALLERY

    for name, exhibit in GALLERY.items():
        print("{:<16}{:>4} lines,{:>4} of code".format(name, *lines(exhibit.module)))
    contestants = {f"{name}, steps": steps(each.game()) for name, each in GALLERY.items()}
    show(race({"python-chess, moves": chess_moves, **contestants}), "python-chess, moves")
