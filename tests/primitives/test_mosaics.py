import itertools
import pickle
from xml.etree import ElementTree

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardgames_core import Bag, HexGrid, NotationError, OptionError, SquareGrid, to_json
from boardgames_core.primitives import EdgeTile, Mosaic, Spot

CAP = EdgeTile.parse("town-field-field-field")
BEND = EdgeTile.parse("field-road-road-field")
# Grids say independently what lies behind each side, for spots from -6 to 6.
GRIDS = {4: (SquareGrid(15), 7), 6: (HexGrid.rhombus(15), 7)}


def tiles(sides):
    words = st.sampled_from(["road", "road2", "town"])
    return st.lists(words, min_size=sides, max_size=sides).map(EdgeTile)


def behind(spot, side, sides):
    grid, shift = GRIDS[sides]
    x, y = grid.coordinates(grid.neighbour(grid.cell_at(spot[0] + shift, spot[1] + shift), side))
    return (x - shift, y - shift), (side + sides // 2) % sides


@st.composite
def mosaics(draw):
    land = Mosaic(sides=draw(st.sampled_from([4, 6])))
    for tile in draw(st.lists(tiles(land.sides), min_size=1, max_size=6)):
        if placements := land.placements(tile):
            spot, turn = draw(st.sampled_from(placements))
            land = land.lay(spot, tile.rotated(turn))
    return land


@given(mosaics(), st.data())
def test_a_tile_fits_wherever_it_touches_and_every_touching_edge_matches(land, data):
    tile, expected = data.draw(tiles(land.sides)), []
    for spot in itertools.product(range(-6, 7), repeat=2):
        around = [behind(spot, side, land.sides) for side in range(land.sides)]
        touching = {
            side: land[at].edges[back] for side, (at, back) in enumerate(around) if at in land
        }
        for turn, turned in enumerate(tile.rotations if touching else ()):
            fits = spot not in land and all(turned.edges[s] == k for s, k in touching.items())
            assert land.fits(spot, turned) == fits
            expected += [(spot, turn)] * fits
    assert land.placements(tile) == expected


@given(mosaics())
def test_regions_are_the_components_of_the_joined_edges(land):
    joined, open_edges = nx.Graph(), set()
    for spot, tile in land.items():
        for part in tile.parts:
            nx.add_path(joined, [(spot, side) for side in part])
        for side in range(land.sides):
            if (facing := behind(spot, side, land.sides))[0] in land:
                joined.add_edge((spot, side), facing)
            else:
                open_edges.add((spot, side))
    assert sorted((region.edges, region.closed) for region in land.regions()) == sorted(
        (tuple(sorted(group)), not group & open_edges) for group in nx.connected_components(joined)
    )
    assert all(land.region(*edge) == region for region in land.regions() for edge in region.edges)


@given(mosaics())
def test_a_mosaic_is_its_tiles_in_whatever_order_they_were_laid(land):
    twins = (
        Mosaic(dict(reversed([*land.items()]))),
        pickle.loads(pickle.dumps(land)),
        eval(repr(land)),
    )
    for twin in twins:
        assert (twin, hash(twin), twin.frontier) == (land, hash(land), land.frontier)
        assert (twin.to_text(), str(twin.to_svg())) == (land.to_text(), str(land.to_svg()))


def test_a_ring_road_is_closed_by_its_last_bend():
    land = Mosaic({(0, 0): BEND, (1, 0): BEND.rotated(1), (1, 1): BEND.rotated(2)})
    assert land.region((0, 0), 1).open_edges == (((0, 0), 2), ((1, 1), 3))
    (road,) = land.lay((0, 1), BEND.rotated(3)).regions("road", at=(0, 1))
    assert (road.closed, len(road.spots)) == (True, 4)


def test_a_region_that_comes_back_to_a_tile_counts_it_once():
    junction = EdgeTile.parse("road1-road2-road3-road4")
    bends = {(1, 0): BEND.rotated(1), (1, 1): BEND.rotated(2), (0, 1): BEND.rotated(3)}
    roads = Mosaic({(0, 0): junction, **bends}).regions(at=(0, 0))
    assert [(len(road.spots), road.closed) for road in roads] == [(1, False), (4, True), (1, False)]


@given(tiles(4) | tiles(6))
def test_a_tile_turns_and_is_read_back(tile):
    assert (
        EdgeTile.parse(str(tile).upper().replace("-", " \u2013 "))
        == tile
        == tile.rotated(tile.sides)
    )
    assert tile.rotated(1).edges == (tile.edges[-1], *tile.edges[:-1])
    assert {each.shape for each in tile.rotations} == {tile.shape}
    assert tile.rotations == tuple(map(tile.rotated, range(len(tile.rotations))))


def test_an_accent_is_one_letter_however_it_was_typed():
    assert EdgeTile.parse("fore\u0302t-a-a-a").edges[0] == "for\u00eat"


def test_a_mosaic_equals_a_mapping_of_the_same_tiles():
    assert Mosaic({(0, 0): CAP}) == {(0, 0): CAP} != Mosaic({(0, 0): BEND})


def test_tiles_differ_by_their_parts_and_marks_but_not_by_how_parts_are_numbered():
    texts = "town-field-town-field", "town7-field-town3-field", "town1-field-town2-field"
    whole, split, same = map(EdgeTile.parse, texts)
    assert whole != split == same != EdgeTile.parse(f"{same}+inn")
    assert len(split.rotations) == 2
    assert list(Bag([split, whole])) == [whole, split]


@pytest.mark.parametrize("text", ["2,-1", " ( 2 , \u22121 ) ", "+2 -1"])
def test_a_spot_is_read_as_people_type_it(text):
    assert Spot.parse(text) == (2, -1)


def test_a_mosaic_is_written_to_json_whole():
    assert to_json(Mosaic({(0, -1): EdgeTile.parse("a1-b-a2-b+inn")})) == {
        "sides": 4,
        "tiles": {"0,-1": "a1-b-a2-b+inn"},
    }


def test_hexagons_are_drawn_as_bricks_and_kinds_with_one_initial_are_told_apart():
    tile = EdgeTile.parse("road-river-sea-sea-sea-road")
    land = Mosaic({(0, 0): tile})
    assert land.to_text({(0, 0): 0}, on_edges={(Spot(0, 0), 1): 1}).split("\n") == [
        "    0,-1    1,-1",
        "      +-R-+-R-+",
        "-1,0  s   0   r  1,0",
        "      +-s-+-s-+",
        "    -1,1     0,1",
        "r river, R road, s sea",
        "0,0 east: 1",
    ]


def test_every_spot_is_a_place_and_a_tile_in_hand_is_in_the_picture():
    land = Mosaic({(0, 0): CAP})
    svg = land.to_svg({(0, 0): 1}, colours={"field": "wheat", "town": "red"}, beside=[CAP])
    assert (
        set(svg.places)
        == set(land.to_text(beside=[CAP]).places)
        == {"0,0", *map(str, land.frontier)}
    )
    assert svg.point(Spot(1, 0)) == pytest.approx((60, 0))
    fills = [each.get("fill") for each in ElementTree.fromstring(str(svg))]
    assert (fills.count("wheat"), fills.count("red")) == (2, 2)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: EdgeTile("abcd"), OptionError, "EdgeTile.parse"),
        (lambda: EdgeTile.parse("road-road-road"), NotationError, "4 edges or 6, not 3"),
        (lambda: EdgeTile.parse("a-b-c-<d>"), NotationError, "not '<d>'"),
        (lambda: EdgeTile.parse("a-b-c-d+e+f"), NotationError, "mark is one word"),
        (lambda: Spot.parse("e4"), NotationError, "like 2,-1"),
        (lambda: Mosaic(sides=5), OptionError, "4 sides or 6"),
        (lambda: Mosaic({(0, 0): CAP, (0, 1): CAP}), OptionError, "north edge must be field"),
        (lambda: Mosaic(sides=6).placements(CAP), OptionError, "of 6 sides"),
        (lambda: Mosaic().lay((1, 0), CAP), OptionError, "first tile goes on 0,0"),
        (lambda: Mosaic({(0, 0): CAP}).lay((0, 0), CAP), OptionError, "has a tile already"),
        (lambda: Mosaic({(0, 0): CAP}).lay((1, 1), CAP), OptionError, "touches no tile"),
        (lambda: Mosaic({(0, 0): CAP}).lay((0.5, 1), CAP), OptionError, "whole number"),
        (lambda: Mosaic({(0, 0): CAP}).region((1, 0), 0), OptionError, "no tile lies on 1,0"),
    ],
)
def test_a_mistake_is_named(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_a_picture_passes_over_a_missing_tile_and_refuses_pieces_with_no_place():
    tile = EdgeTile.parse("field-road-field-road")
    land = Mosaic({(0, 0): tile})
    for picture in land.to_text, land.to_svg:
        assert str(picture(beside=[None, tile])) == str(picture(beside=[tile])) != str(picture())
        with pytest.raises(OptionError, match="mapping by place"):
            picture([1])
