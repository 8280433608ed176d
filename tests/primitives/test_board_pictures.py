import enum
import math
from itertools import combinations
from xml.etree import ElementTree

import pytest

from boardgames_core import Bag, BoardGraph, HexGrid, OptionError, SquareGrid, Track
from boardgames_core.drawing import Piece, seat_colour
from boardgames_core.primitives import Loop

BOARDS = [
    BoardGraph([("a", "b", "road"), ("a", "b", "river"), ("b", "b"), ("b", "c")], nodes="z"),
    BoardGraph([(1, 2), (2, 1), (2, 3)], directed=True, points={1: (0, 0), 2: (99, 0), 3: (0, 99)}),
    SquareGrid(12, 3, diagonals=True, holes=["b2"]),
    SquareGrid(3).without(["b2"]),
    HexGrid(2),
    HexGrid.rectangle(3, 3),
    HexGrid(1).side_graph(),
    Track(24),
    *map(Loop, (2, 3, 4, 7, 40)),
]


def elements(svg, tag):
    return ElementTree.fromstring(str(svg)).findall(f"{{*}}{tag}")


@pytest.mark.parametrize("board", BOARDS, ids=repr)
def test_each_node_is_a_place_of_its_own_and_its_piece_stands_there(board):
    pieces = {node: chr(0x100 + number) for number, node in enumerate(board)}
    svg, text = board.to_svg(pieces), board.to_text(pieces)
    assert svg.places == tuple(text.places) == tuple(map(str, board))
    left, top, width, height = svg.box
    for (node, piece), disc in zip(pieces.items(), elements(svg, "circle"), strict=True):
        x, y = svg.point(node)
        assert (float(disc.get("cx")), float(disc.get("cy"))) == pytest.approx((x, y), abs=0.01)
        assert left < x < left + width
        assert top < y < top + height
        column, row = text.point(node)
        assert text.split("\n")[row][column] == piece
    assert min(math.dist(*pair) for pair in combinations(map(svg.point, board), 2)) > 50


def test_equal_pieces_give_one_picture_in_whatever_order_they_come():
    one, other = (dict.fromkeys(cells, 0) for cells in (["a1", "b2"], ["b2", "a1"]))
    assert str(SquareGrid(2).to_svg(one)) == str(SquareGrid(2).to_svg(other))


def test_what_can_stand_on_a_place():
    king = enum.Enum("Man", {"KING": "K"}).KING
    pieces = [1, Piece("Q", "teal"), king, None, Bag([0, 0]), {"yy", "x"}]
    track, standing = Track(5), dict(enumerate(pieces))
    assert track.to_text(standing).split("\n")[1].split() == ["1", "Q", "K", ".", "00", "x,yy"]
    fills = [disc.get("fill") for disc in elements(track.to_svg(standing), "circle")]
    assert (len(fills), fills[:2]) == (7, [seat_colour(1), "teal"])


def test_names_pieces_labels_and_captions_stay_text():
    nasty = "<b>\x1b\n"
    graph = BoardGraph([(nasty, "b", nasty)])
    text = graph.to_text({"b": nasty}, captions=[nasty])
    assert (text.count("\n"), text.count("<b>\\x1b\\n")) == (2, 6)
    assert elements(graph.to_svg({"b": nasty}, captions=nasty), "b") == []


def test_the_two_edges_of_a_double_route_are_drawn_and_clicked_apart():
    graph = BoardGraph([("a", "b"), ("b", "a")], parallel=True)
    svg = graph.to_svg(edge_places=["one", "two"], edge_colours=[None, "red"])
    assert math.dist(svg.point("one"), svg.point("two")) > 12
    assert [line.get("stroke") == "red" for line in elements(svg, "polyline")] == [False, True]
    assert graph.to_text(edge_labels={("b", "a"): "x"}).split("\n")[0] == "a . -> b (x), b (x)"


def test_a_step_between_cells_is_drawn_only_if_it_is_given_a_look():
    grid = SquareGrid(2)
    assert elements(grid.to_svg(), "polyline") == []
    (line,) = elements(grid.to_svg(edge_colours={("a2", "a1"): "red"}), "polyline")
    assert line.get("points") == "0,0 30,0 60,0"
    assert grid.to_text(edge_labels={("a1", "a2"): "door"}).endswith("\na1-a2: door")


def test_corners_and_sides_carry_pieces_and_lie_above_the_cells_for_a_click():
    svg = SquareGrid(1).to_svg({"a1c2": 0, "a1s0": 1}, borders=True)
    assert [place[2:3] for place in svg.places] == ["", *"sssscccc"]
    assert [(c.get("cx"), c.get("cy")) for c in elements(svg, "circle")] == [
        ("0", "-30"),
        ("30", "30"),
    ]


def test_a_wide_piece_keeps_the_columns_in_line():
    picture = SquareGrid(3, 1).to_text({"a1": "🐑"})
    assert picture.put("a3", "x").split("\n") == ["  1  2  3", "a 🐑 .  x"]
    assert Track(2).to_text({0: "🐑"}).split("\n") == ["0   1   2", "🐑  .   ."]


def test_a_long_list_of_neighbours_is_wrapped():
    star = BoardGraph([("hub", f"town{number}") for number in range(30)])
    assert max(map(len, star.to_text().split("\n"))) <= 78


def test_a_graph_with_no_nodes_is_an_empty_picture():
    assert (BoardGraph().to_svg().places, BoardGraph().to_text()) == ((), "")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"pieces": {"c9": 0}}, "unknown cell 'c9'"),
        ({"pieces": ["a1"]}, "a mapping by place"),
        ({"fills": {"a1c0": "red"}}, "unknown cell"),
        ({"edge_labels": ["x"]}, "a list of 4"),
    ],
)
def test_what_has_no_place_on_the_board_is_refused(arguments, words):
    with pytest.raises(OptionError, match=words):
        SquareGrid(2).to_svg(**arguments)
