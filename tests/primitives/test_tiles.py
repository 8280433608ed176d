import pickle
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardgames_core import HexGrid, Layout, NotationError, OptionError, PathTile, SquareGrid
from boardgames_core.primitives import CellSet, CellTable, RouteEnd, Track

tile = PathTile.parse


@st.composite
def tiles(draw, sides=None, per_side=None, dead_ends=True):
    sides = sides or draw(st.integers(1, 8))
    per_side = per_side or draw(st.integers(1, 3))
    ports = draw(st.permutations(range(sides * per_side)))
    routes = list(zip(ports[::2], ports[1::2], strict=False))
    return PathTile(routes[draw(st.integers(0, 3 * dead_ends)) :], sides, per_side)


@pytest.mark.parametrize(
    ("shape", "rotations"),
    [("01-23-45", 2), ("01-24-35", 6), ("01-25-34", 3), ("02-14-35", 3), ("03-14-25", 1)],
)
def test_distinct_rotations_share_one_shape(shape, rotations):
    assert len(tile(shape).rotations) == rotations
    assert {str(turned.shape) for turned in tile(shape).rotations} == {shape}


@given(tiles())
def test_notation_pickle_and_a_full_turn_give_the_tile_back(one):
    assert tile(str(one), ports_per_side=one.ports_per_side) == one
    assert pickle.loads(pickle.dumps(one)) == one.rotated(one.sides) == one
    assert one.rotated(1).rotated(-1) == one
    assert ElementTree.fromstring(one._repr_svg_())[0].text == str(one)


@pytest.mark.parametrize("text", ["53-20-41", " 20 41 35 ", "02–14–35", "02, 14, 35"])
def test_a_tile_is_read_as_people_type_it(text):
    assert str(tile(text)) == "02-14-35"


@pytest.mark.parametrize("text", ["", "02-14", "02-14-33", "02-14-36", "021-435", "ab", "٠٢-14-35"])
def test_a_tile_names_each_port_once(text):
    with pytest.raises(NotationError):
        tile(text, sides=6)


@pytest.mark.parametrize("routes", [[(0, 0)], [(0, 1), (1, 2)], [(0, 6)], [(0, 1, 2)]])
def test_impossible_routes_are_refused(routes):
    with pytest.raises(OptionError):
        PathTile(routes)


def test_a_route_ends_open_at_the_rim_or_at_a_dead_end():
    straight = tile("02-13")
    layout = Layout(SquareGrid(3), {"b1": straight, "b2": straight})
    assert layout.follow("b1", 1) == (RouteEnd.OPEN, "b2", 1, (("b2", 1),))
    assert layout.follow("b2", 3) == (RouteEnd.RIM, "b1", 3, (("b1", 3),))
    assert layout.lay("b3", PathTile(sides=4)).follow("b1", 1).end is RouteEnd.DEAD_END
    assert layout.enter("b1", 3).steps == (("b1", 1), ("b2", 1))


def test_a_loop_is_followed_once():
    ring = {"a1": "03-12", "a2": "01-23", "b2": "03-12", "b1": "01-23"}
    layout = Layout(SquareGrid(2), {cell: tile(text) for cell, text in ring.items()})
    route = layout.follow("a1", 1)
    assert (route.end, [cell for cell, _ in route.steps]) == (
        RouteEnd.LOOP,
        ["a2", "b2", "b1", "a1"],
    )
    assert [cell for cell, _ in layout.enter("a1", 2).steps] == ["a1", "a2", "b2", "b1"]


def test_two_ports_a_side_face_each_other_crosswise():
    layout = Layout(SquareGrid(2), ports_per_side=2)
    assert [layout.facing("a1", port) for port in (2, 3, 4, 5, 0)] == [
        ("a2", 7),
        ("a2", 6),
        ("b1", 1),
        ("b1", 0),
        None,
    ]
    assert layout.svg_point("a1", 2) == pytest.approx(layout.svg_point("a2", 7))


@given(st.lists(tiles(4, 2, dead_ends=False), min_size=4, max_size=4))
def test_a_route_from_the_rim_of_a_full_board_can_be_walked_back(laid):
    grid = SquareGrid(2)
    layout = Layout(grid, dict(zip(grid, laid, strict=True)), ports_per_side=2)
    there = layout.enter("a1", 0)
    assert layout.enter(there.cell, there.port)[:3] == (RouteEnd.RIM, "a1", 0)


def test_laying_leaves_the_old_layout_and_refuses_what_does_not_fit():
    empty = Layout(HexGrid(1))
    layout = empty.lay("b2", tile("03-14-25"))
    assert (len(empty), dict(layout), len(layout.free)) == (0, {"b2": tile("03-14-25")}, 6)
    assert layout.without("b2") == empty
    assert pickle.loads(pickle.dumps(layout)) == layout
    for cell, text, cause in [("b2", "03-14-25", "already"), ("z9", "03-14-25", "unknown cell")]:
        with pytest.raises(OptionError, match=cause):
            layout.lay(cell, tile(text))
    with pytest.raises(OptionError, match="does not fit"):
        layout.lay("b1", tile("02-13"))
    with pytest.raises(OptionError, match="port"):
        layout.follow("b2", 6)


STROKES = {"│": "NS", "─": "WE", "╰": "NE", "╯": "NW", "╭": "SE", "╮": "SW"}
MOVES = {"N": (0, -1, "S"), "S": (0, 1, "N"), "W": (-1, 0, "E"), "E": (1, 0, "W")}


@given(st.one_of(tiles(6, 1, dead_ends=False), tiles(4, 2, dead_ends=False)))
def test_the_lines_of_a_text_picture_join_the_right_ports(one):
    grid = HexGrid(0) if one.sides == 6 else SquareGrid(1)
    layout = Layout(grid, {"a1": one}, one.ports_per_side)
    canvas = layout.to_text()
    canvas.put((-1, -1), "+")  # pins the picture's corner
    rows = str(canvas).split("\n")
    outside = [layout.text_point("a1", port) for port in range(one.sides * one.ports_per_side)]
    for start, end in one.routes:
        x, y = outside[start]
        way = "S" if y < 0 else "E" if x < 0 else "N" if y == max(p[1] for p in outside) else "W"
        while True:
            dx, dy, back = MOVES[way]
            x, y = x + dx, y + dy
            if (x, y) in outside:
                break
            char = rows[y + 1][x + 1]
            (way,) = way if char == "┼" else STROKES[char].replace(back, "")
        assert (x, y) == outside[end]


def test_cells_need_a_grid_and_can_be_any_collection():
    for build in (Layout, CellSet, lambda board: CellTable(board, list)):
        with pytest.raises(OptionError, match="HexGrid or a SquareGrid"):
            build(Track(3))
    assert CellTable(SquareGrid(2), lambda cell: [cell]).within({"b2", "a1"}) == ["a1", "b2"]


@pytest.mark.parametrize("width", [1, 8, 9, 70])
def test_a_cell_table_gathers_on_a_grid_of_any_size_and_pickles(width):
    grid = SquareGrid(width, 1)
    table = CellTable(grid, lambda cell: [cell] * (int(cell[1:]) % 3))
    cells = grid.nodes[::2]
    wanted = [cell for cell in cells for _ in range(int(cell[1:]) % 3)]
    assert table.within(cells) == pickle.loads(pickle.dumps(table)).within(cells) == wanted
    assert table.within([]) == []
    assert table.within(cells) is not table.within(cells)
