import pickle
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardgames_core import BoardGraph, HexGrid, OptionError, SquareGrid, Track, UnknownNameError
from boardgames_core.primitives import CellSet, CellTable

DIAMOND = BoardGraph([("a", "b", "road"), ("a", "c"), ("b", "d", "road"), ("c", "d")], nodes="z")


def test_a_graph_has_neighbours_distances_and_every_shortest_path():
    assert DIAMOND.neighbours("a") == ("b", "c")
    assert DIAMOND.neighbours("a", "road") == ("b",)
    assert DIAMOND.distance("a", "d") == 2
    assert list(DIAMOND.shortest_paths("a", "d")) == [("a", "b", "d"), ("a", "c", "d")]
    assert DIAMOND.shortest_path("a", "a") == ("a",)
    assert DIAMOND.distance("a", "z") is DIAMOND.shortest_path("a", "z") is None


def test_a_graph_without_some_nodes_goes_round_them():
    assert DIAMOND.without(["b"]).shortest_path("a", "d") == ("a", "c", "d")
    assert DIAMOND.without(["b", "c"]).distance("a", "d") is None
    assert "b" in DIAMOND


def test_a_directed_edge_runs_one_way():
    graph = BoardGraph([(1, 2)], directed=True)
    assert (graph.distance(1, 2), graph.distance(2, 1)) == (1, None)


def test_a_long_path_needs_no_recursion():
    assert len(Track(5000).shortest_path(0, 5000)) == 5001


def test_an_unknown_node_is_named():
    with pytest.raises(UnknownNameError, match="unknown cell 'e10'; did you mean 'e1'"):
        HexGrid(4).distance("e5", "e10")
    with pytest.raises(UnknownNameError, match="'q'"):
        DIAMOND.neighbours("q")


@given(st.sampled_from(HexGrid(5).nodes), st.sampled_from(HexGrid(5).nodes))
def test_hex_distance_is_the_axial_one(one, other):
    grid = HexGrid(5)
    (q, r), (s, t) = grid.coordinates(one), grid.coordinates(other)
    assert grid.distance(one, other) == max(abs(q - s), abs(r - t), abs(q - s + r - t))


def test_grids_name_cells_and_number_edges_clockwise():
    assert HexGrid(4).neighbours("e5") == ("d6", "e6", "f5", "f4", "e4", "d5")
    assert HexGrid(5).cell_at(4, 0) == "f10"
    assert SquareGrid(3).neighbours("b2") == ("a2", "b3", "c2", "b1")
    assert SquareGrid(3).neighbour("a1", 0) is None


@pytest.mark.parametrize(
    ("overshoot", "end", "far"), [("bounce", 21, 0), ("stop", 24, 24), ("refuse", None, None)]
)
def test_an_overshoot_bounces_stops_or_is_refused(overshoot, end, far):
    track = Track(24, overshoot)
    assert (track.advance(22, 5), track.advance(22, 99)) == (end, far)
    assert (track.advance(22, 2), track.advance(2, -5)) == (24, 0)
    assert track.walk(22, "forward", 5) == (23, 24)


@pytest.mark.parametrize(
    "build",
    [
        lambda: HexGrid(13),
        lambda: SquareGrid(0),
        lambda: Track(0),
        lambda: Track(5, "bonce"),
        lambda: BoardGraph(["ab"]),
        lambda: CellTable(HexGrid(1), list).within(CellSet(HexGrid(2))),
    ],
)
def test_impossible_boards_are_refused(build):
    with pytest.raises(OptionError):
        build()


@given(st.data(), st.sampled_from([HexGrid(3), SquareGrid(5, 3)]))
def test_cell_sets_behave_as_sets(data, grid):
    one, other = (data.draw(st.frozensets(st.sampled_from(grid.nodes))) for _ in range(2))
    a, b = CellSet(grid, one), CellSet(grid, other)
    assert (a & b, a | b, a - b, a ^ b) == (one & other, one | other, one - other, one ^ other)
    assert (a & other, a - {"nowhere"}, hash(a)) == (one & other, one, hash(one))
    assert a.neighbours() == {near for cell in one for near in grid.neighbours(cell)}
    assert CellTable(grid, lambda cell: [cell]).within(a) == [c for c in grid if c in one]


@pytest.mark.parametrize("board", [DIAMOND, HexGrid(2), SquareGrid(2, 3), Track(30, "bounce")])
def test_boards_pickle_and_show_themselves(board):
    twin = pickle.loads(pickle.dumps(board))
    assert (twin, hash(twin), twin.nodes) == (board, hash(board), board.nodes)
    texts = {each.text for each in ElementTree.fromstring(board._repr_svg_())}
    assert texts >= set(map(str, board))
