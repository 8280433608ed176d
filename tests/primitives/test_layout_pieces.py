"""A layout draws the pieces that it is given."""

import pytest

import boardgames_core as bg

LAYOUT = bg.Layout(bg.SquareGrid(2, 1), {"a1": bg.PathTile.parse("02-13")})
PIECES = {"pieces": {"a2": "K"}, "on_ports": {("a1", 2): 1}, "captions": ["Zoé <1>"]}


def test_pieces_stand_on_cells_and_ports_in_text():
    assert str(LAYOUT.to_text(**PIECES)) == "  │\n──┼── [K]\n  │\n  1\nZoé <1>"


def test_pieces_stand_on_cells_and_ports_in_svg():
    svg = str(LAYOUT.to_svg(**PIECES))
    assert '<circle cx="60" cy="0" r="14"' in svg
    assert '<circle cx="0" cy="30" r="10"' in svg
    assert ">Zoé &lt;1&gt;</text>" in svg


@pytest.mark.parametrize("draw", [LAYOUT.to_svg, LAYOUT.to_text])
def test_a_piece_off_the_board_is_refused(draw):
    with pytest.raises(bg.OptionError, match="c9"):
        draw({"c9": "K"})
    with pytest.raises(bg.OptionError, match="port"):
        draw(on_ports={("a1", 4): "K"})
