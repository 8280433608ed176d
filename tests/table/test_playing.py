"""Moves, undo, bots and saving, as the page asks for them."""

import errno
import threading
import time

import attrs
import pytest

import boardgames_core as bg
from boardgames_core import table as tables
from boardgames_core.drawing import Svg
from tests.support.gallery import GALLERY
from tests.support.nim import Nim, Take, frozen
from tests.support.playing import play_on
from tests.support.table import links, picture, reader, until


def seated(name="indigo", seats="human", save=None, pace=0, **options):
    game = bg.new_game(name, seed=7, **options)
    return game, *links(tables.app(game, seats=seats, pace=pace, save=save))


def test_a_move_sent_twice_is_played_once_although_the_same_seat_moves_next():
    game, host, *_ = seated("zauberlehrling")
    while True:
        mover, revision, action = game.to_move, game.revision, str(game.legal_actions()[0])
        assert host.ask("play", action=action, revision=revision).status == 200
        if game.to_move == mover and game.why_not(action) is None:
            break
    assert host.ask("play", action=action, revision=revision).refusal == (409, "stale-revision")
    assert game.revision == revision + 1


def test_a_link_moves_only_its_own_seat():
    game, _, onlooker, first, second = seated()
    assert second.now("play", action="e4 02-14-35").refusal == (409, "not-your-turn")
    assert onlooker.now("play", action="e4 02-14-35").refusal == (403, "forbidden")
    assert second.now("resign", seat=0).refusal == (403, "forbidden")
    assert first.now("play", action="e5 02-14-35").message == "a treasure tile lies there"
    assert game.revision == 0


def test_an_unchanged_scene_is_not_sent_again():
    game, host, *_ = seated()
    stamp = host.ask("scene").data["stamp"]
    assert host.ask("scene", seen=stamp).data == {"stamp": stamp}
    game.play("e4 02-14-35")
    assert host.ask("scene", seen=stamp).data["scene"]["revision"] == 1


def test_the_scene_tells_the_last_move_with_names():
    game, _, onlooker, first, second = seated(names=["Ann", "Bo"])
    first.play()
    before = len(game.log(None))
    second.play()
    scene = onlooker.scene()
    assert scene["latest"] == len(game.log(None)) - before
    assert scene["log"][-scene["latest"]].startswith("Bo lays")
    assert (scene["to_move"], scene["revision"], scene["ending"]) == (0, 2, None)


def test_a_move_in_a_long_game_reads_only_the_end_of_its_log():
    read = []

    @attrs.frozen
    class Passed(bg.Event):
        turn: int

        def seen_by(self, seat):
            read.append(self.turn)
            return self

        def describe(self, names):
            return str(self.turn)

    @frozen
    class Endless(Nim):
        def _apply(self, state, action, emit):
            if emit:
                emit(Passed(state.turn))
            return state.with_turn_ended()

    game = play_on(bg.Game(Endless()), 3000)
    host, *_ = links(tables.app(game, seats="human"))
    host.scene()
    read.clear()
    host.play()
    scene = host.scene()
    assert scene["log"] == [*map(str, range(2501, 3001))]
    assert (scene["log_is_cut"], scene["latest"], min(read)) == (True, 1, 2500)


def test_the_scene_has_teams_and_the_standing_of_a_match():
    game, _, onlooker, *_ = seated(players=4, house_rules=["teams", "turn-limit"], rounds=3)
    totals = [*play_on(game, 31).view(None).totals]
    scene = onlooker.scene()
    assert scene["teams"] == [[0, 2], [1, 3]]
    assert scene["match"] == {"round": 2, "of": 3, "totals": totals, "by_wins": False}


def test_a_refused_place_gets_the_rules_own_reason():
    game, _, _, first, second = seated(house_rules=["must-touch"])
    far = next(cell for cell in game.state.layout.free if game.why_not(f"{cell} 02-14-35"))
    assert (
        first.now("why", place=far).data["reason"]
        == "the house rule must-touch allows no tile there"
    )
    first.play("e4 02-14-35")
    taken = game.why_not(f"e4 {game.legal_actions()[0].tile}")
    assert (taken.code, second.now("why", place="e4").data["reason"]) == (
        "occupied",
        reader(first.table).say(taken),
    )


def test_a_place_is_refused_in_plain_words_when_no_action_has_one():
    _, host, *_ = seated("zauberlehrling")
    assert host.now("why", place="1,7").data == {"reason": "nothing can be played there now"}


@pytest.mark.parametrize("own", [None, ["8"]])
def test_a_result_of_chance_is_a_button_unless_its_game_gives_it_places(own):
    @frozen
    class Diced(Nim):
        def _chance(self, state):
            return bg.Distribution.uniform([Take(8)])

        def action_places(self, action):
            return own

        def draw_svg(self, view, names):
            svg = Svg(9, 9)
            svg.place("8", [(0, 0), (9, 0), (9, 9)])
            return svg

    host, *_ = links(tables.app(bg.Game(Diced(), manual_chance=True)))
    assert [action["places"] for action in host.scene()["actions"]] == [own or []]


def test_a_hint_is_the_winning_move():
    game = bg.Game(Nim())
    for take in (2, 2, 3):
        game.play(f"take {take}")
    assert links(tables.app(game, seats="human"))[0].now("hint").data["text"] == "take 2"


def test_undo_takes_back_ones_own_move_with_the_bots_replies_and_only_once():
    game, _, _, first, *_ = seated(seats=None, players=3)
    assert first.now("undo").refusal == (409, "nothing-to-undo")
    for revision in (3, 6):
        first.play()
        until(lambda: game.revision == revision)  # noqa: B023
    assert first.ask("undo", revision=6).status == 200
    assert first.ask("undo", revision=6).refusal == (409, "stale-revision")
    assert (game.state.turn, game.to_move) == (3, 0)


def test_a_seat_cannot_undo_another_persons_move():
    game, host, _, first, second = seated()
    first.play()
    assert [link.scene()["can_undo"] for link in (host, first, second)] == [True, True, False]
    assert second.now("undo").refusal == (409, "not-your-move")
    assert game.revision == 1


def test_resigning_ends_the_game_out_of_turn_too():
    game, _, onlooker, first, second = seated(names=["Ann", "Bo"])
    first.play()
    assert first.now("resign", seat=0).status == 200
    scene = onlooker.scene()
    assert (scene["over"], scene["ending"]["winners"], game.outcome.reason) == (
        True,
        [1],
        "resigned",
    )
    assert (scene["ending"]["headline"], scene["ending"]["why"]) == ("Bo wins!", "Ann resigned.")
    assert scene["log"][-scene["latest"] :] == ["Ann resigns."]
    assert second.scene()["actions"] == []
    assert onlooker.scene(move=scene["moves"] - 1)["ending"] is None


def test_a_finished_game_is_stepped_through_as_the_seat_saw_it():
    game, _, _, first, _ = seated(house_rules=[bg.TurnLimit(turns=5)])
    pictures = [picture(first.table, 0)]
    while not game.is_over:
        assert first.scene(move=0)["svg"] == pictures[-1]
        play_on(game, 1)
        pictures.append(picture(first.table, 0))
    assert [first.scene(move=move)["svg"] for move in range(7)] == [*pictures, pictures[-1]]
    assert first.scene(move=0)["actions"] == []


def test_the_page_answers_while_a_bot_thinks_and_an_undo_discards_its_move():
    thinking, done = threading.Event(), threading.Event()

    def slow(turn):
        thinking.set()
        assert done.wait(60)
        return turn.legal_actions[0]

    game, host, *_ = seated(seats=["human", slow])
    host.play()
    assert thinking.wait(60)
    assert host.scene()["bots"] == [None, "slow"]
    assert host.now("undo").status == 200
    done.set()
    until(lambda: not host.table._room._bots_awake)
    assert (game.state.turn, game.revision) == (0, 2)


def test_a_bot_takes_at_least_the_pace():
    game, host, *_ = seated(seats=["human", "random"], pace=0.2)
    start = time.monotonic()
    host.play()
    until(lambda: game.revision == 2)
    assert time.monotonic() - start >= 0.2


def test_a_fast_pace_shortens_the_bots_pause_only_at_a_table_with_one_device():
    _, host, onlooker, ann, _ = seated(seats=["human", "random"], pace=3000)

    def pause_after(link, **look):
        link.scene(**look)
        return round(host.table._room._pause_left(time.monotonic()), -2)

    assert pause_after(onlooker, hurries=True) == 3000
    assert (pause_after(host, hurries=True), pause_after(host)) == (1000, 3000)
    ann.scene(join=True)
    assert pause_after(host, hurries=True) == 3000


def test_a_closed_table_plays_no_more():
    game, host, *_ = seated(seats=["human", "random"], pace=60)
    host.play()
    host.table.close()
    until(lambda: not host.table._room._bots_awake)
    assert game.revision == 1


def test_a_bot_that_fails_stops_until_the_host_acts():
    replies = iter(["e5 02-14-35"])
    game, host, *_ = seated(seats=[lambda turn: next(replies, turn.legal_actions[0]), "human"])
    assert until(lambda: host.scene()["trouble"]) == str(game.why_not("e5 02-14-35"))
    host.ask("retry")
    until(lambda: game.revision == 1)
    assert host.scene()["trouble"] is None


def test_each_change_is_saved_before_it_is_made():
    def save(changed):
        saved.append((bg.dumps(changed), game.revision))

    saved = []
    game, host, *_ = seated(seats=["human", "random"], save=save)
    host.play()
    until(lambda: game.revision == 2)
    host.now("undo")
    host.now("resign", seat=0)
    assert [revision for _, revision in saved] == [0, 1, 2, 4]
    assert saved[-1][0] == bg.dumps(game)


def test_a_move_that_cannot_be_saved_is_not_made():
    def save(game):
        raise OSError(errno.ENOSPC, "No space left on device")

    game, _, _, first, _ = seated(save=save)
    record = bg.dumps(game)
    reply = first.now("play", action="e4 02-14-35")
    assert (reply.refusal, bg.dumps(game)) == ((507, "not-saved"), record)
    assert "No space left" in reply.message


@pytest.mark.parametrize("name", GALLERY)
def test_every_gallery_game_can_be_played_with_its_house_rule(name):
    _, cls, house_rules = GALLERY[name]
    game = bg.Game(cls(house_rules=[house_rules[0]()]), seed=1)
    host, _, *seats = links(tables.app(game, seats="human"))
    assert name in [each["name"] for each in host.ask("form").data["games"]]
    for _ in range(6):
        if not game.is_over:
            mover = seats[game.to_move]
            scene = mover.scene()
            listed, legal = [each["text"] for each in scene["actions"]], game.legal_actions()
            assert scene["drafts"] or listed == [*map(str, legal)]
            places = [place for action in scene["actions"] for place in action["places"]]
            assert all(f'data-place="{place}"' in scene["svg"] for place in places)
            action = mover.filled_in(0) if scene["drafts"] else listed[-1]
            assert mover.now("preview", action=action).status == 200
            mover.play(action)
