"""House rules for Zauberlehrling. Those that are imported here are built in.

Try one with:
    boardgames-core play zauberlehrling --rules-file examples/cookbook/zauberlehrling.py \
        --rule reroll-tokens
"""

from random import Random

import attrs

import boardgames_core as bg
from boardgames_core.games.zauberlehrling import (
    DieResult,
    Pearl,
    SixAgain,
    TwoDice,
    ZauberlehrlingRule,
    ZauberlehrlingState,
)

State = ZauberlehrlingState


@attrs.frozen(kw_only=True)
class CaughtGoesBack(ZauberlehrlingRule):
    """A holder who is caught goes back a few squares."""

    name = "caught-goes-back"
    squares: int = 3

    def caught_square(self, square: int, state: State) -> int:
        return max(0, square - self.squares)


@attrs.frozen(kw_only=True)
class SecondRedPearl(ZauberlehrlingRule):
    """There is one more red pearl in the bag."""

    name = "second-red-pearl"

    def pearls(self, pearls: bg.Bag[Pearl]) -> bg.Bag[Pearl]:
        return pearls.plus(Pearl.RED)


@attrs.frozen
class Decide(bg.Action):
    """Keep a roll, or spend a token on another."""

    keep: bool

    def __str__(self) -> str:
        return "keep" if self.keep else "reroll"


@attrs.frozen
class Tokens:
    """What the rule remembers. Pictures show its text."""

    spent: tuple[int, ...] = ()  # a seat for each token
    held: int | None = None

    def __str__(self) -> str:
        spent = f"spent by seats {', '.join(map(str, self.spent))}" if self.spent else "none spent"
        return spent if self.held is None else f"{spent}; keep the {self.held}?"


@attrs.frozen(kw_only=True)
class RerollTokens(ZauberlehrlingRule):
    """Each player may roll again, twice in a game."""

    name = "reroll-tokens"
    tokens: int = 2

    def instead(self, state: State, action: bg.Action, emit: bg.Emit) -> State | None:
        spent = self.memory(state, Tokens()).spent
        if isinstance(action, DieResult) and spent.count(state.seat) < self.tokens:
            return self.remember(state, Tokens(spent, held=action.pips))
        return None

    def interrupt(self, state: State) -> bg.Step | None:
        held = self.memory(state, Tokens()).held
        return None if held is None else bg.Step(state.seat, [Decide(True), Decide(False)])

    def parse_action(self, text: str) -> Decide | None:
        return Decide(text == "keep") if text in ("keep", "reroll") else None

    def play(self, state: State, action: bg.Action, emit: bg.Emit) -> State:
        tokens = self.memory(state, Tokens())
        if action == Decide(keep=True) and tokens.held is not None:
            state = self.remember(state, Tokens(tokens.spent))
            return self.resume(state, DieResult(tokens.held), emit)
        emit(bg.Note(f"spends a token to roll a {tokens.held} again.", seat=state.seat))
        return self.remember(state, Tokens((*tokens.spent, state.seat)))

    def all_actions(self, rules: bg.Ruleset[State, bg.View]) -> list[Decide]:
        return [Decide(True), Decide(False)]

    def memory_shape(self, rules: bg.Ruleset[State, bg.View]) -> object:
        return {"spent": [range(rules.players)] * rules.players * self.tokens, "held": range(37)}


RULES: list[ZauberlehrlingRule] = [
    TwoDice(),
    SixAgain(),
    RerollTokens(),
    CaughtGoesBack(),
    SecondRedPearl(),
]

if __name__ == "__main__":
    game = bg.new_game("zauberlehrling", house_rules=[*RULES, bg.TurnLimit(turns=40)], seed=1)
    bot, rng = bg.new_bot("greedy"), Random(1)
    while not game.is_over:
        game.play(bot(game.turn(rng)))
    print(game.text(None))
