"""The shapes of grids and tracks."""

import pickle

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardgames_core import HexGrid, Layout, OptionError, PathTile, SquareGrid, Track, to_json
from boardgames_core.primitives import CellSet, Loop

SHAPES = [
    HexGrid(2),
    HexGrid(2, holes=["c3"]),
    HexGrid.rectangle(4, 3, holes=["b2"]),
    HexGrid.rhombus(3, 4),
    HexGrid.of({"lake": (5, 5), "mine": (-1, 0), "town": (0, 0)}),
    SquareGrid(3),
    SquareGrid(3, diagonals=True),
    SquareGrid(3, holes=["b2", "a1"]),
]
BOARDS = [*SHAPES, Track(9), Loop(10)]
SPOTS = st.sets(st.tuples(st.integers(-3, 3), st.integers(-3, 3)), min_size=1, max_size=25)


def peer(graph):
    theirs = nx.Graph(edge[:2] for edge in graph.links)
    theirs.add_nodes_from(graph)
    return theirs


@pytest.mark.parametrize("board", BOARDS, ids=repr)
def test_a_board_comes_back_from_its_pickle_and_its_repr_and_differs_from_the_rest(board):
    for twin in (pickle.loads(pickle.dumps(board)), eval(repr(board))):
        assert (twin, hash(twin), twin.edges, repr(twin)) == (
            board,
            hash(board),
            board.edges,
            repr(board),
        )
    assert BOARDS.count(board) == [to_json(each) for each in BOARDS].count(to_json(board)) == 1


@pytest.mark.parametrize("grid", SHAPES, ids=repr)
def test_cell_sets_and_rays_follow_every_shape(grid):
    for cell in grid:
        assert CellSet(grid, [cell]).neighbours() == set(grid.neighbours(cell))
        assert grid.rays(cell) == tuple(
            grid.walk(cell, way, 99) for way in range(len(grid.rays(cell)))
        )


def test_diagonal_neighbours_are_a_kings_moves():
    grid, path = SquareGrid(5, 4, diagonals=True), nx.path_graph
    kings = nx.relabel_nodes(nx.strong_product(path(5), path(4)), lambda spot: grid.cell_at(*spot))
    assert nx.utils.graphs_equal(peer(grid), kings)
    assert grid.neighbours("b2") == ("a2", "b3", "c2", "b1", "a3", "c3", "c1", "a1")


def test_path_tiles_cross_only_the_sides_of_a_grid_with_diagonals():
    layout = Layout(SquareGrid(2, diagonals=True)).lay("a1", PathTile([(1, 3)], sides=4))
    assert layout.facing("a1", 1) == ("a2", 3)


@pytest.mark.parametrize(
    ("grid", "length", "count"),
    [
        (SquareGrid(7, 6, diagonals=True), 4, 69),  # the well-known count for four in a row
        (SquareGrid(15, diagonals=True), 5, 572),
        (SquareGrid(3), 3, 6),
        (SquareGrid(3, diagonals=True, holes=["b2"]), 3, 4),
        (SquareGrid(3), 1, 9),
        (SquareGrid(3), 4, 0),
        (HexGrid(2), 5, 3),
    ],
)
def test_each_line_is_listed_once(grid, length, count):
    lines = grid.lines(length)
    assert len(lines) == len(set(map(frozenset, lines))) == count


def test_rows_after_z_have_two_letters():
    grid = SquareGrid(30, 60)
    assert [grid.cell_at(29, row) for row in (25, 26, 51, 52)] == ["z30", "aa30", "az30", "ba30"]
    assert grid.distance("a1", "bh30") == 88


def test_nineteen_hexes_have_54_corners_and_72_sides():
    grid = HexGrid(2)
    corners, sides = grid.corner_graph(), grid.side_graph()
    assert (len(corners), len(sides)) == (54, 72)
    assert (
        sorted(len(grid.cells_of(corner)) for corner in corners) == [1] * 18 + [2] * 12 + [3] * 24
    )


def test_the_corners_of_a_block_of_cells_are_networkxs_lattices():
    hexes, squares = HexGrid.rectangle(3, 4).corner_graph(), SquareGrid(3, 2).corner_graph()
    assert nx.is_isomorphic(peer(hexes), nx.hexagonal_lattice_graph(3, 4))
    assert nx.is_isomorphic(peer(squares), nx.grid_2d_graph(4, 3))


@given(SPOTS)
def test_cells_corners_and_sides_agree_on_any_set_of_hexes(spots):
    grid = HexGrid.of(spots)
    corners, sides = grid.corner_graph(), grid.side_graph()
    assert {grid.coordinates(cell) for cell in grid} == spots
    assert len(sides) == 6 * len(grid) - len(grid.links)
    by_name = nx.relabel_nodes(
        nx.line_graph(peer(corners)),
        lambda ends: (set.intersection(*(set(grid.sides_of(e)) for e in ends))).pop(),
    )
    assert nx.utils.graphs_equal(peer(sides), by_name)
    for cell in grid:
        around = grid.corners_of(cell)
        for number, side in enumerate(grid.sides_of(cell)):
            assert set(grid.cells_of(side)) == {cell, grid.neighbour(cell, number)} - {None}
            assert set(grid.corners_of(side)) == {around[number], around[(number + 1) % 6]}


@given(st.integers(2, 9), st.integers(0, 8), st.integers(-30, 30))
def test_a_move_round_a_loop_is_its_single_steps(size, square, steps):
    track, square = Loop(size), square % size
    entered = track.walk(square, "forward" if steps > 0 else "back", abs(steps))
    assert track.advance(square, steps) == (square, *entered)[-1]
    assert track.laps(square, steps) == (
        entered.count(0) if steps > 0 else -entered.count(size - 1)
    )


@pytest.mark.parametrize(
    ("build", "words"),
    [
        (lambda: SquareGrid(1000), "from 1 to 100000"),
        (lambda: SquareGrid(1001, 1), "from 1 to 1000"),
        (lambda: SquareGrid(2, holes=["c1"]), "unknown cell 'c1'"),
        (lambda: SquareGrid(2, holes="a1"), "write \\['a1'\\]"),
        (lambda: SquareGrid(1, holes=["a1"]), "no hole"),
        (lambda: HexGrid.of([(0, 0), (0, 9000)]), "span of the cells' r"),
        (lambda: HexGrid.of([]), "from 1 to"),
        (lambda: HexGrid.of([(0, 0, 0)]), "are \\(q, r\\)"),
        (lambda: HexGrid.of({"x": (0, 0), "y": (0, 0)}), "both at"),
        (lambda: HexGrid.rhombus(3).radius, "no radius"),
        (lambda: HexGrid(1).cells_of("b2"), "unknown corner or side"),
        (lambda: Loop(1), "from 2"),
    ],
)
def test_an_impossible_shape_is_refused_with_the_reason(build, words):
    with pytest.raises(OptionError, match=words):
        build()
