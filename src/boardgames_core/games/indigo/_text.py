"""Indigo in a terminal."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from boardgames_core.drawing import TextCanvas
from boardgames_core.engine import Names

from ._gems import Gem
from ._view import IndigoView


def view_text(view: IndigoView, names: Names) -> str:
    """Draw the board, and then a line for each seat."""
    key = "Gems: A amber, E emerald, S sapphire. [0] is an exit of seat 0."
    last = f" Last tile: {view.last}." if view.last else ""
    lines = ["", "", key]
    lines.append(f"Centre: {gem_words(view.centre)}. Tiles in the bag: {view.bag_size}.{last}")
    for seat, hand in enumerate(view.hands):
        size = view.hand_sizes[seat]
        held = f"{size} hidden" if hand is None and size else ", ".join(map(str, hand or ["empty"]))
        lines.append(f"[{seat}] {names(seat)}: {score_words(view, seat)}. Hand: {held}.")
    lines += (f"{words}." for words in pile_words(view))
    if view.hand:
        tiles = TextCanvas()
        for place, tile in enumerate(view.hand):
            tiles.put((12 * (place % 6), 7 * (place // 6)), tile.to_text())
        lines.append(str(tiles))
    return _board(view).picture() + "\n".join(lines)


def score_words(view: IndigoView, seat: int) -> str:
    """Say what is seen of a seat's points and gems."""
    score, won = view.scores[seat], view.won[seat]
    if won is None:
        return "gems behind the screen"
    return f"{score} point{'s' * (score != 1)} ({gem_words(won)})"


def gem_words(gems: Iterable[Gem]) -> str:
    """Count gems in words."""
    return ", ".join(f"{n} {gem}{'s' * (n > 1)}" for gem, n in Counter(gems).items()) or "no gems"


def pile_words(view: IndigoView) -> list[str]:
    """Say what is seen of each pile that a house rule keeps."""
    piles = view._piles
    if piles is None:
        return []
    used = (name for name in piles if name != "deck" or piles.size(name))  # all piles have a deck
    return [f"Pile {name}: {piles.describe(name)}" for name in used]


def gate_label(owners: Sequence[int]) -> str:
    """Name the seats that own a gate."""
    comma = "," if any(seat > 9 for seat in owners) else ""
    return f"[{comma.join(map(str, owners)) or '-'}]"


def _board(view: IndigoView) -> TextCanvas:
    layout = view.layout
    canvas = layout.to_text()
    x, y = layout.text_point(view.board.centre)
    canvas.put((x - 1, y), f"({len(view.centre)})")
    for gate, owners in zip(view.board.gates, view.owners, strict=True):
        label = gate_label(owners)
        for cell in gate.cells:
            if gate.number in (2, 5):  # above and below, one label stands between the two exits
                x, y = layout.text_point(cell, 5 if gate.number == 5 else 3)
                canvas.put((x + 1, y), label)
                continue
            for edge in gate.edges:
                x, y = layout.text_point(cell, edge)
                left = {0: x - 1, 1: x, 2: x - 1, 4: x - len(label) + 1}.get(
                    edge, x - len(label) + 2
                )
                canvas.put((left, y), label)
    for gem in view.gems:
        canvas.put(layout.text_point(gem.cell, gem.edge), gem.gem[0].upper())
    return canvas
