"""A small dice game with a score sheet, which has no code for its picture."""

import attrs

import boardgames_core as bg

BOXES = {"ones": 1, "twos": 2, "threes": 3, "fours": 4, "fives": 5, "sixes": 6}


@attrs.frozen(kw_only=True)
class Throw(bg.State):
    """The dice on the table, and the boxes that each seat has filled."""

    dice: bg.Bag[int] = attrs.field(factory=bg.Bag, metadata={"dice": True})
    sheet: bg.PerSeat[bg.FrozenMap[str, int]] = attrs.field(metadata={"keys": BOXES})


@attrs.frozen(kw_only=True)
class Yacht(bg.RuleSheet[Throw]):
    """Throw five dice, and score those of one number. Each number is scored once."""

    name = "yacht"

    def _initial_state(self, first: int) -> Throw:
        return Throw(rules=self, seat=first, sheet=bg.PerSeat([bg.FrozenMap()] * self.players))

    def _turn(self, state: Throw) -> Throw:
        return state.then(self.throw, self.score)

    @bg.chance(
        "dice {dice}",
        dice=(bg.Die(6) * 5).unordered,
        says="{seat} throws {dice}.",
        you="You throw {dice}.",
    )
    def throw(self, state: Throw, seat: int, dice: bg.Bag[int]) -> Throw:
        return attrs.evolve(state, dice=dice)

    @bg.move(
        "score {box}",
        box=[*BOXES],
        why_not=lambda state, seat, box: box in state.sheet[seat] and "that box is filled",
        places={"box": "sheet"},
        prompt="choose a box to score",
        says="{seat} scores the {box}.",
        you="You score the {box}.",
    )
    def score(self, state: Throw, seat: int, box: str) -> Throw:
        filled = state.sheet[seat].with_item(box, BOXES[box] * state.dice.count(BOXES[box]))
        return attrs.evolve(state, sheet=state.sheet.with_value(seat, filled))

    def _scores(self, state: Throw) -> list[int]:
        return [sum(boxes.values()) for boxes in state.sheet]

    def _outcome(self, state: Throw) -> bg.Outcome | None:
        return self.standings(state, "full") if state.turn == len(BOXES) * self.players else None
