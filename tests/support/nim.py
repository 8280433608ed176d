"""A small game without chance, to vary in tests."""

import attrs

import boardgames_core as bg

frozen = attrs.frozen(kw_only=True)


@attrs.frozen
class Take(bg.Action):
    count: int

    def __str__(self):
        return f"take {self.count}"


@frozen
class Heap(bg.State):
    left: int = 9
    secret: object = 0


@frozen
class Nim(bg.Ruleset[Heap, bg.OpenView[Heap]]):
    name = "nim"

    def _initial_state(self, first):
        return Heap(rules=self, seat=first)

    def _legal_actions(self, state):
        return [Take(count) for count in (1, 2) if count <= state.left and state.left != 5] or [
            Take(3)
        ]

    def _apply(self, state, action, emit):
        left = state.left - action.count
        return attrs.evolve(state, left=left, seat=1 - state.seat, turn=state.turn + 1)

    def _outcome(self, state):
        return None if state.left > 0 else self.standings(state, "empty")

    def _scores(self, state):
        return [int(state.left <= 0 and seat != state.seat) for seat in range(2)]

    def _parse_action(self, text):
        return Take(int(text.removeprefix("take ")))
