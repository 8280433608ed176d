"""The law of a game's and its house rules' catalogues."""

from __future__ import annotations

from pathlib import Path

from ..engine._door import folders_of, translated_parts
from ._playthrough import Playthrough, require


def check_translations(game: Playthrough) -> None:
    """Refuse a catalogue that was never compiled, which would leave its readers in English."""
    with game.law("translations", 0):
        for folder in folders_of(translated_parts(game.rules)):
            for source in sorted(Path(folder).glob("*.po")):
                compiled = source.with_suffix(".mo")
                require(
                    compiled.is_file(),
                    f"{source} is not compiled, and only {compiled.name} is read;"
                    f" run `msgfmt {source} -o {compiled}`, and ship that file",
                )
