"""Directions by name, and labels that a board does not have."""

import numpy
import pytest

import boardgames_core as bg

ROAD = bg.Mosaic({(0, 0): bg.EdgeTile.parse("field-road-town-road")})


def compass_word(start, end):
    across, down = (round(b - a) for a, b in zip(start, end, strict=True))
    words = "north" * (down < 0), "south" * (down > 0), "east" * (across > 0), "west" * (across < 0)
    return "-".join(filter(None, words))


@pytest.mark.parametrize(
    "grid", [bg.SquareGrid(5), bg.SquareGrid(5, diagonals=True), bg.HexGrid(2)]
)
def test_a_compass_name_leads_where_the_picture_has_it(grid):
    for number, ray in enumerate(grid.rays("c3")):
        name = compass_word(grid.point("c3"), grid.point(ray[0]))
        assert grid.neighbour("c3", name) == grid.neighbour("c3", numpy.int64(number)) == ray[0]
        assert grid.neighbours("c3", name.title().replace("-", " ")) == ray[:1]
        assert grid.walk("c3", name, 9) == ray


def test_a_mosaics_sides_have_the_same_names():
    assert ROAD.region((0, 0), "south") == ROAD.region((0, 0), 2)
    assert ROAD.neighbour((0, 0), "west") == (-1, 0)
    assert ROAD.to_text(on_edges={((0, 0), "east"): 0}) == ROAD.to_text(on_edges={((0, 0), 1): 0})


@pytest.mark.parametrize(
    ("attempt", "error", "advice"),
    [
        (lambda: bg.HexGrid(1).neighbour("b2", "north"), bg.UnknownNameError, r"north-east \(0\)"),
        (lambda: bg.SquareGrid(3).neighbour("b2", (0, 1)), bg.OptionError, r"south \(2\)"),
        (lambda: ROAD.region((0, 0), "up"), bg.UnknownNameError, "choose from north"),
        (lambda: bg.Loop(40).walk(38, "forwards", 3), bg.UnknownNameError, "mean 'forward'"),
    ],
)
def test_an_unknown_direction_is_refused_with_the_known_ones(attempt, error, advice):
    with pytest.raises(error, match=advice):
        attempt()


@pytest.mark.parametrize(
    ("attempt", "advice"),
    [
        (lambda: bg.SquareGrid(3).neighbours("b2", "up"), r"north \(0\)"),
        (lambda: bg.SquareGrid(3).walk("b2", 4, 1), r"west \(3\)"),
        (lambda: bg.Track(9).walk(0, "forwards", 3), "'forward' and 'back'"),
    ],
)
def test_a_label_that_a_grid_or_track_lacks_gives_nothing_and_a_warning(attempt, advice):
    with pytest.warns(UserWarning, match=advice) as caught:
        assert attempt() == ()
    assert [each.filename for each in caught] == [__file__]
