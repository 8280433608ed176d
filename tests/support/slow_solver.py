"""Plain ways to solve a game over its true states, which share no code with the library's."""

import decimal
from decimal import Decimal


def _steps(rules, start, alike, only):
    """Return by state: seat 0's share at the end, or max, min or the odds, with what follows."""
    side = next((team for team in getattr(rules, "teams", ()) if 0 in team), (0,))
    states = [alike(rules.initial_state() if start is None else start)]
    numbers, steps = {states[0]: 0}, []
    for state in states:
        outcome = rules.outcome(state)
        if outcome is not None:
            we, they = (any((seat in side) == us for seat in outcome.winners) for us in (1, 0))
            steps.append((we / (1 + they), []))
            continue
        odds = rules.chance(state)
        forced = only(state) if only and odds is None else None
        onward = []
        for action in [forced] if forced else rules.legal_actions(state):
            after = alike(rules.apply(state, action))
            if after not in numbers:
                numbers[after] = len(states)
                states.append(after)
            onward.append(numbers[after])
        if odds is None:
            steps.append((max if rules.to_move(state) in side else min, onward))
        else:
            steps.append(([float(chance) for chance in odds.values()], onward))
    return states, steps


def slow_values(rules, start=None, *, alike=lambda state: state, only=None):
    """Return seat 0's share in each state by value iteration, for a game that always ends.

    `alike` gives the state to use in place of another: the test vouches that they are as good.
    `only(state)` may give the one action that is played there.
    """
    states, steps = _steps(rules, start, alike, only)
    values, change = [0.0] * len(states), 1
    while change > 1e-14:
        change = 0
        for number in reversed(range(len(states))):
            how, onward = steps[number]
            if not onward:
                value = how
            elif how in (max, min):
                value = how(values[each] for each in onward)
            else:
                value = sum(p * values[each] for p, each in zip(how, onward, strict=True))
            change = max(change, abs(value - values[number]))
            values[number] = value
    return dict(zip(states, values, strict=True))


def values_with_endless_play(rules, endless, *, alike, only=None):
    """Return the same for a tiny game that need not end.

    Each step ends it, with the worth of endless play, once in 10**25 times. Then every pair of
    strategies has values that solve a linear system, and improving them in turn finds the best.
    """
    states, steps = _steps(rules, None, alike, only)
    moves = {number: onward[0] for number, (how, onward) in enumerate(steps) if how in (max, min)}
    with decimal.localcontext(prec=90):
        while True:
            values = _linear_values(steps, moves, Decimal(endless))
            for mover in (min, max):
                best = {n: mover(steps[n][1], key=values.__getitem__) for n in moves}
                better = {
                    n: best[n]
                    for n in moves
                    if steps[n][0] is mover and abs(values[best[n]] - values[moves[n]]) > 1e-50
                }
                if better:
                    moves.update(better)
                    break
            else:
                return dict(zip(states, map(float, values), strict=True))


def _linear_values(steps, moves, endless):
    size, stop = len(steps), Decimal(10) ** -25
    rows = []
    for number, (how, onward) in enumerate(steps):
        row = [Decimal(number == column) for column in range(size)]
        rows.append([*row, stop * endless if onward else Decimal(how)])
        if number in moves:
            rows[-1][moves[number]] -= 1 - stop
        elif onward:
            for chance, each in zip(how, onward, strict=True):
                rows[-1][each] -= (1 - stop) * Decimal(chance) / sum(map(Decimal, how))
    for number in range(size):
        pivot = rows[number] = [cell / rows[number][number] for cell in rows[number]]
        for row in rows:
            if row is not pivot and (factor := row[number]):
                row[:] = [a - factor * b for a, b in zip(row, pivot, strict=True)]
    return [row[-1] for row in rows]


def assert_agree(solution, values):
    worst = max(abs(solution.value(state)[0] - value) for state, value in values.items())
    assert worst < 1e-9, f"a value is off by {worst}"
