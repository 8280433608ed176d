"""Piles of cards or tiles, with what each seat knows of them."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from random import Random
from typing import Any, Generic, TypeAlias, TypeVar, overload

from ...errors import OptionError, UnknownNameError, check_int, quoted
from .._chance._bag import Bag
from .._chance._distribution import Distribution
from ._following import (
    at_a_glance,
    close_gap,
    filled,
    follow,
    masked,
    onlookers_of,
    push_down,
    stack,
)
from ._knowledge import Change, History, Knowledge, Onlookers, Witnesses
from ._pile import Name as _Name
from ._pile import (
    Pile,
    banned,
    check_items,
    checked_depth,
    checked_list,
    described,
    emptied,
    hidden_error,
    items_of,
    keeps_order,
    laid_out,
    less,
    mixed_into,
    more,
    new_name,
    spots_in,
    spots_of,
    with_items,
)
from ._witnesses import MOST_SEATS, NOBODY, checked_seat, together, witnesses_of
from ._witnesses import Seats as _Seats
from ._world import GONE, Spot

T = TypeVar("T")
U = TypeVar("U")

_Piled: TypeAlias = Iterable[str] | Mapping[str, Mapping[T, int] | Iterable[T]]


class Piles(Generic[T]):
    """A deck, hands and other piles, which keep track of what each seat has seen.

    A pile has a name, and the seats that may look into it. A hand's name is its seat. A pile has
    no order, except for the items that :meth:`peek` or ``on_top`` have fixed on its top. Everyone
    knows the size of each pile and sees that an item moves. A seat learns which item it is if it
    may look into the pile that the item leaves or the one that it joins.

    ``piles[name]`` is a :class:`Bag` of all that is in a pile, and iterating gives the names. An
    unknown name raises :class:`~boardgames_core.errors.UnknownNameError`. In a :meth:`view`,
    whatever depends on an item that the seat does not know raises
    :class:`~boardgames_core.errors.OptionError`. Only :meth:`known`, :meth:`top` and
    :meth:`describe` give the part that it knows.

    :param deck: the items, as :class:`Bag` takes them. They start face down in the pile
        ``"deck"``, and everyone knows what it holds at first. ``None`` cannot be an item.
    :param hands: how many seats have a hand, which that seat alone sees.
    :param face_up: the names of piles that everyone sees, such as a market. To have items in them
        from the start, give a mapping of each name to its items.
    :param face_down: further piles that nobody sees, in the same forms. Everyone knows what they
        hold at first.
    :raises OptionError: if a name is given twice, or is not text or a whole number.

    >>> piles = Piles("JQK", hands=2, face_up=["discards"]).move("K", "deck", 0)
    >>> piles.view(0).describe(0), piles.view(1).describe(0)
    ('K', '1 hidden')
    >>> Piles(face_up={"supply": {"copper": 60, "silver": 40}}).describe("supply")
    'copper x60, silver x40'
    """

    __slots__ = ("_piles", "_pack", "_history", "_viewer", "_is_strict", "_key")

    def __init__(
        self,
        deck: Mapping[T, int] | Iterable[T] = (),
        *,
        hands: int = 0,
        face_up: _Piled[T] = (),
        face_down: _Piled[T] = (),
    ) -> None:
        seats = range(check_int("hands", hands, 0, MOST_SEATS))
        given: list[tuple[_Name, Witnesses, Any]] = [
            ("deck", NOBODY, deck),
            *((seat, frozenset([seat]), ()) for seat in seats),
        ]
        for named, seers in (face_up, None), (face_down, NOBODY):
            given += [(name, seers, items) for name, items in with_items(named)]
        self._piles = laid_out(given)
        # An empty bag with a table of the kinds that everyone knows of from the start.
        self._pack = emptied(self._piles["deck"]).rest
        known = Knowledge({(name, None): pile.rest.counts for name, pile in self._piles.items()})
        self._history = History({None: known})
        self._viewer: tuple[int | None] | None = None
        self._is_strict = False
        self._key: Hashable = None

    # Looking.

    def size(self, name: _Name) -> int:
        """Return how many items a pile holds, hidden or not.

        :param name: the pile.

        >>> Piles("JQK").view(None).size("deck")
        3
        """
        pile = self._pile(name)
        return len(pile.top) + len(pile.rest) + pile.hidden

    def known(self, name: _Name) -> Bag[T]:
        """Return the items that are known to be in a pile: all of them, except in a view.

        It can leave out an item that follows only from counting equal items across several hidden
        moves, or from several voids together.

        :param name: the pile.

        >>> piles = Piles("JQKA", hands=2).move("K", "deck", 0, seen_by=1).move("J", "deck", 0)
        >>> piles.view(1).known(0)
        Bag({'K': 1})
        """
        pile = self._pile(name)
        # A seat can be sure that an item is in a pile, and not know whether it is on top.
        is_unsure = None in pile.top
        items = self._history.of(None).among(spots_in(name, pile)) if is_unsure else items_of(pile)
        if self._is_strict and len(items) < self.size(name):
            raise hidden_error(name)
        return items

    def top(self, name: _Name) -> tuple[T | None, ...]:
        """Return the items that lie in order on a pile, from the top down.

        :param name: the pile.
        :returns: a tuple, with ``None`` for an item that a view hides.

        >>> piles = Piles("JQK", face_up=["discards"])
        >>> piles.move("Q", "deck", "discards", on_top=True).top("discards")
        ('Q',)
        """
        top = self._pile(name).top
        if self._is_strict and None in top:
            raise hidden_error(name)
        return top

    def describe(self, name: _Name) -> str:
        """Return a pile in a few words, for a picture of a view.

        :param name: the pile.

        >>> Piles("JQQ").describe("deck")
        'J, Q x2'
        """
        return described(self._whole(name) if self._is_strict else self._pile(name))

    @overload
    def draw(self, name: _Name, *, depth: int = 0) -> Distribution[T]: ...
    @overload
    def draw(self, name: _Name, into: Callable[[T], U], *, depth: int = 0) -> Distribution[U]: ...
    def draw(
        self, name: _Name, into: Callable[[T], object] | None = None, *, depth: int = 0
    ) -> object:
        """Return the odds of a pile's top item, which chance then picks for :meth:`move`.

        An item that is already fixed there is certain.

        :param name: the pile.
        :param into: makes a result of an item, as in :meth:`Bag.draw`.
        :param depth: how many items to look past, for :meth:`peek`. They must be fixed already.
        :raises OptionError: if there is no item there.

        >>> Piles("JQQ").draw("deck")
        Distribution({'J': 1, 'Q': 2})
        """
        pile = self._pile(name)
        items, hidden = pile.rest, pile.hidden
        if (depth or pile.top) and checked_depth(pile, depth) < len(pile.top):
            items, hidden = Bag([pile.top[depth]]), pile.top[depth] is None
        if hidden:
            raise hidden_error(name)
        if not items:
            raise OptionError(f"the pile {quoted(name)} has nothing left to draw")
        return items.draw() if into is None else items.draw(into)

    # Playing.

    def move(
        self,
        item: T,
        source: _Name,
        target: _Name,
        *,
        seen_by: _Seats = (),
        on_top: bool | None = None,
    ) -> Piles[T]:
        """Return the piles after one item is dealt, played, discarded or passed.

        :param item: what moves. If items lie in order on the source, it must be the top one,
            unless that pile is face up.
        :param source: the pile that it leaves.
        :param target: the pile that it joins.
        :param seen_by: a seat, some seats or ``"everyone"``: who sees the item on its way, beside
            those who may look into either pile.
        :param on_top: whether it stays on top. If not, it is mixed among the items in no order,
            under those that lie in order. By default it stays on top of a face-up pile that has
            items in order, as a discard does, and is mixed into any other.
        :raises OptionError: if the item is not there to take.

        >>> piles = Piles("JQK", hands=3).move("K", "deck", 0).move("K", 0, 1)
        >>> [piles.view(seat).describe(1) for seat in range(3)]
        ['K', 'K', '1 hidden']
        """
        piles = self._piles.copy()
        giver = self._pile(source)
        piles[source], depth = less(giver, item, source)
        taker = piles[target] if target in piles else self._pile(target)
        on_top = keeps_order(taker) if on_top is None else on_top
        piles[target] = more(taker, item, on_top)
        start, given, taken = (source, depth), len(giver.top), len(taker.top)

        def change(knowledge: Knowledge, seen: bool) -> None:
            follow(knowledge, giver, start, (target, -1 if on_top else None), item, seen)
            close_gap(knowledge, start, given)
            if on_top:
                push_down(knowledge, target, taken)

        return self._after(piles, together(giver.seers, taker.seers, witnesses_of(seen_by)), change)

    def move_all(self, source: _Name, target: _Name) -> Piles[T]:
        """Return the piles after all of one has joined another, as when a trick is taken.

        Whoever knew an item of the source knows that it is now in the target. On a face-up pile
        that has items in order, they go on top: first those that were in order, and under them
        the others, sorted. In any other pile they are mixed among the items in no order.

        :param source: the pile that is left empty.
        :param target: the pile that its items join.

        >>> piles = Piles(face_up={"trick": "JQK"}, face_down=["won"]).move_all("trick", "won")
        >>> piles.size("trick"), piles.view(None)["won"]
        (0, Bag({'J': 1, 'K': 1, 'Q': 1}))
        """
        giver, taker = self._pile(source), self._pile(target)
        if source == target:
            return self
        piles = {**self._piles, source: emptied(giver)}
        if keeps_order(taker):
            piles[target] = taker._replace(top=(*giver.top, *giver.rest, *taker.top))
            return self.show(source)._after(
                piles, None, lambda knowledge, _: stack(knowledge, source, giver, target, taker)
            )
        piles[target] = mixed_into(taker, giver)
        spots: dict[Spot, Spot] = dict.fromkeys(spots_in(source, giver), (target, None))
        return self._carried(piles, spots, [target])

    def peek(self, item: T, name: _Name, *, seen_by: _Seats, depth: int = 0) -> Piles[T]:
        """Return the piles after a look at a pile's top item, which stays there for the next draw.

        :param item: what chance picked, by the odds of :meth:`draw`.
        :param name: the pile.
        :param seen_by: a seat, some seats or ``"everyone"``: who looks.
        :param depth: how many items lie above it. To look at three, peek at depths 0, 1 and 2.
        :raises OptionError: if the item cannot be there.

        >>> piles = Piles("JQK").peek("Q", "deck", seen_by=0)
        >>> piles.view(0).top("deck"), piles.view(1).top("deck"), piles.draw("deck")
        (('Q',), (None,), Distribution({'Q': 1}))
        """
        pile, spot = self._pile(name), (name, depth)
        is_fixed = checked_depth(pile, depth) < len(pile.top)
        if (is_fixed or item not in pile.rest) and item not in self.draw(name, depth=depth):
            raise OptionError(f"{quoted(item)} cannot be at depth {depth} of {quoted(name)}")
        if not is_fixed:
            pile = pile._replace(top=(*pile.top, item), rest=pile.rest.without(item))

        def change(knowledge: Knowledge, seen: bool) -> None:
            if seen:
                knowledge.see_drawn(spot if is_fixed else (name, None), item)
            if not is_fixed:
                knowledge.move((name, None), spot, item, seen)

        witnesses = together(pile.seers, witnesses_of(seen_by))
        return self._after({**self._piles, name: pile}, witnesses, change)

    def show(
        self, name: _Name, *, to: _Seats = "everyone", items: Iterable[T] | None = None
    ) -> Piles[T]:
        """Return the piles after a look into one, as at a showdown. What joins it later is hidden.

        :param name: the pile.
        :param to: a seat, some seats or ``"everyone"``: who looks.
        :param items: a list of the items that are shown. By default all are.
        :raises OptionError: if an item is not among those of the pile that are in no order.

        >>> Piles("JQK", hands=2).move("K", "deck", 0).show(0, to=1).view(1)[0]
        Bag({'K': 1})
        """
        pile, witnesses = self._pile(name), witnesses_of(to)
        if items is None:
            shown = spots_of(name, self._whole(name) if self._is_among(witnesses) else pile)
        elif (some := Bag(checked_list(items))) <= pile.rest:
            shown = {(name, None): some.counts}
        elif pile.hidden:
            raise hidden_error(name)
        else:
            raise OptionError(f"the pile {quoted(name)} has no {quoted(list(some))} to show")

        def change(knowledge: Knowledge, seen: bool) -> None:
            for spot, counts in shown.items() if seen else ():
                knowledge.see(spot, counts.items())

        return self._after(self._piles, witnesses, change)

    def show_void(self, name: _Name, items: Iterable[T], *, to: _Seats = "everyone") -> Piles[T]:
        """Return the piles after one has shown that it holds none of some items.

        A player does that by not following suit. No :meth:`sample` then breaks the void. It goes
        with the items that are in the pile now, wherever they move, and not with those that join.

        :param name: the pile.
        :param items: all the kinds that it lacks. They need not be in the piles.
        :param to: a seat, some seats or ``"everyone"``: who learns it.
        :raises OptionError: if the pile holds one of them.

        >>> piles = Piles("JQK", hands=2).move("K", "deck", 0).show_void(0, ["J", "Q"])
        >>> piles.view(1)[0]
        Bag({'K': 1})
        """
        ban, spots = banned(items), spots_in(name, self._pile(name))
        if not ban.isdisjoint(self[name]):
            held = next(item for item in self[name] if item in ban)
            raise OptionError(f"the pile {quoted(name)} has no such void: it holds {quoted(held)}")

        def change(knowledge: Knowledge, seen: bool) -> None:
            if seen:
                knowledge.see_void(spots, ban)

        return self._after(self._piles, witnesses_of(to), change)

    def shuffle(self, name: _Name, *, into: _Name | None = None) -> Piles[T]:
        """Return the piles after one is shuffled, which undoes any order that was fixed.

        No order is chosen: chance decides each item when it is drawn.

        :param name: the pile.
        :param into: another pile to shuffle all of it into, such as the deck.

        >>> piles = Piles("JQK", face_up=["discards"]).move("K", "deck", "discards")
        >>> piles.shuffle("discards", into="deck").size("deck")
        3
        """
        into = name if into is None else into
        pile, taker = self._pile(name), self._pile(into)
        loose = mixed_into(emptied(taker), taker)
        piles = {**self._piles, name: emptied(pile)}
        piles[into] = loose if into == name else mixed_into(loose, pile)
        spots = [*spots_in(name, pile), *spots_in(into, taker)]
        return self._carried(piles, dict.fromkeys(spots, (into, None)), [into])

    def swap(self, one: _Name, other: _Name) -> Piles[T]:
        """Return the piles after two have changed places whole, as when players trade hands.

        Whoever knew an item of one knows that it is now in the other. With :meth:`move` it would
        be lost among the items of the pile that it joins.

        :param one: a pile.
        :param other: the pile whose items it gets, in their order.

        >>> piles = Piles("JQK", hands=2).move("K", "deck", 0, seen_by=2).move("J", "deck", 1)
        >>> piles.swap(0, 1).view(2)[1]
        Bag({'K': 1})
        """
        return self.pass_along(one) if one == other else self.pass_along(one, other)

    def pass_along(self, *names: _Name) -> Piles[T]:
        """Return the piles after some have each gone whole to the next, in a ring.

        As with :meth:`swap`, the items keep their order, and every seat follows those that it knew.

        :param names: the piles, such as ``*range(4)`` for four hands that go to the left.
        :raises OptionError: if a pile is named twice.

        >>> piles = Piles("JQK", hands=3).move("K", "deck", 0).move("J", "deck", 2)
        >>> piles.pass_along(0, 1, 2).view(0)
        <Piles as seat 0 knows them: deck: Q; 0: J; 1: K; 2: empty>
        """
        piles, spots = self._piles.copy(), dict[Spot, Spot]()
        for name, to in zip(names, names[1:] + names[:1], strict=True):
            piles[to] = self._pile(name)._replace(seers=self._pile(to).seers)
            spots |= {spot: (to, spot[1]) for spot in spots_in(name, piles[to])}
        if len(set(names)) < len(names):
            raise OptionError(f"pass_along takes each pile once, unlike {quoted(names)}")
        return self._carried(piles, spots, names)

    def forget(self) -> Piles[T]:
        """Return the piles after every seat has forgotten all that it cannot see at the moment.

        Each then takes the items of the piles that it may not look into to be mixed at random.
        Call it where seats would otherwise remember too much for :meth:`sample`.

        >>> piles = Piles("JQK", hands=2).move("K", "deck", 0, seen_by=1).move("J", "deck", 0)
        >>> piles = piles.move("J", 0, "deck")
        >>> piles.forget().view(1) == Piles("JQK", hands=2).move("Q", "deck", 0).view(1)
        True
        """
        if self._viewer is None:
            seats = onlookers_of(self._piles).union(self._history.onlookers())
            glances = {
                s: at_a_glance(self._piles, s, self._history.of(s).accounted()) for s in seats
            }
            return _made(self._piles, self._pack, History(glances))
        (seat,) = self._viewer
        knowledge = at_a_glance(self._piles, seat, self._history.of(None).accounted())
        return self._masked(self._piles, knowledge, seat)

    # For piles that are only a part of a game's material.

    def with_pile(self, name: _Name, *, seen_by: _Seats = ()) -> Piles[T]:
        """Return the piles with one more, which is empty.

        :param name: text or a whole number that no other pile has.
        :param seen_by: a seat, some seats or ``"everyone"``: who may look into it.
        :raises OptionError: if the name is taken.

        >>> list(Piles("JQK").with_pile("team", seen_by=[0, 2]))
        ['deck', 'team']
        """
        empty = emptied(self._pile("deck"))._replace(seers=witnesses_of(seen_by))
        piles = {**self._piles, new_name(name, self._piles): empty}
        return _made(piles, self._pack, self._history, self._viewer, self._is_strict)

    def put(self, item: T, name: _Name, *, seen_by: _Seats = ()) -> Piles[T]:
        """Return the piles with an item that comes from outside them.

        A seat that does not see it has no idea what it is. See :meth:`unaccounted`.

        :param item: what is put in.
        :param name: the pile that it joins, as by default in :meth:`move`.
        :param seen_by: who sees it, beside those who may look into the pile.
        :raises OptionError: if the item is ``None`` or is not hashable.

        >>> Piles(hands=2).put("K", 0).view(1).describe(0)
        '1 hidden'
        """
        pile = self._pile(name)
        check_items(Bag([item]))
        on_top = keeps_order(pile)

        def change(knowledge: Knowledge, seen: bool) -> None:
            knowledge.enter((name, -1 if on_top else None), item, seen)
            if on_top:
                push_down(knowledge, name, len(pile.top))

        witnesses = together(pile.seers, witnesses_of(seen_by))
        return self._after({**self._piles, name: more(pile, item, on_top)}, witnesses, change)

    def take(self, item: T, name: _Name, *, seen_by: _Seats = ()) -> Piles[T]:
        """Return the piles less an item that leaves them altogether.

        For a seat that does not see it, the items that it might have been are :meth:`unaccounted`.
        To put an item out of play unseen, :meth:`move` it to a face-down pile instead.

        :param item: what is taken out, as in :meth:`move`.
        :param name: the pile that it leaves.
        :param seen_by: who sees it, beside those who may look into the pile.
        :raises OptionError: if the item is not there to take.

        >>> Piles("JQK").take("K", "deck", seen_by="everyone")["deck"]
        Bag({'J': 1, 'Q': 1})
        """
        pile = self._pile(name)
        left, depth = less(pile, item, name)

        def change(knowledge: Knowledge, seen: bool) -> None:
            follow(knowledge, pile, (name, depth), GONE, item, seen)
            close_gap(knowledge, (name, depth), len(pile.top))

        witnesses = together(pile.seers, witnesses_of(seen_by))
        return self._after({**self._piles, name: left}, witnesses, change)

    def unaccounted(self, seat: int | None) -> Bag[T]:
        """Return the items that a seat does not know to be in the piles at all.

        There are some only after :meth:`put` or :meth:`take`. They are a secret: add them to the
        rest of what the seat has not seen, and give that to :meth:`sample` as ``outside``.

        :param seat: the seat, or ``None`` for a spectator.

        >>> Piles(hands=2).put("K", 0).unaccounted(1)
        Bag({'K': 1})
        """
        knowledge = self._knowledge_of(checked_seat(seat))
        if not knowledge.worlds.unaccounted:
            return Bag()
        return Bag((sum((self[name] for name in self), Bag[T]()) - knowledge.accounted()).counts)

    # Secrets.

    def view(self, seat: int | None) -> Piles[T]:
        """Return the piles as one seat knows them, with nothing in them that it has not seen.

        The seat remembers what it saw, and draws plain conclusions: once the deck is empty, it
        knows the only other hand. The engine calls this for the piles in a game's state.

        :param seat: the seat, or ``None`` for a spectator.
        :returns: piles on which the items that the seat knows can be moved. That gives the view
            that it would have after the move.
        :raises OptionError: if these piles are already another seat's view.

        >>> Piles("JQK", hands=2).move("K", "deck", 0).view(1)
        <Piles as seat 1 knows them: deck: 2 hidden; 0: 1 hidden; 1: empty>
        """
        seat = checked_seat(seat)
        if self._viewer == (seat,):
            return (
                _made(self._piles, self._pack, self._history, (seat,)) if self._is_strict else self
            )
        return self._masked(self._piles, self._knowledge_of(seat), seat)

    def sample(self, rng: Random, *, outside: Bag[T] | None = None) -> Piles[T]:
        """Return whole piles that have this view, with the hidden items dealt out by their odds.

        The odds are exact, given that each item which the seat did not see move was a random one
        of its pile. In the sample, each other seat knows only the piles that it may look into.

        A card that is played or shown from a hand which the seat knew to hold one like it is not
        taken as random. Its holder chose it, so it tells nothing of the rest of that hand.

        The work grows when a card that shows can have come by several ways, as when a pack with two
        of each card has been reshuffled, or hands keep drawing between voids. A seat may remember
        2,000 *mixes*, summed over those ways. A mix is a set of cards that were dealt out together
        unseen.

        Deals that fit the voids are counted, so tight voids are as quick as loose ones. Past
        200,000 positions of that count, which is enough for four hands of 13, up to 10,000 random
        deals are tried. It raises if none fits, or if a pile with a void may hold an item that
        :meth:`put` brought in unseen.

        :param rng: the source of randomness.
        :param outside: what the :meth:`unaccounted` items are drawn from, if there are any.
        :raises OptionError: if these piles are not a view, if ``outside`` holds too few, or if the
            seat remembers too much to work the odds out. See :meth:`forget`.

        >>> view = Piles("JQK", hands=2).move("K", "deck", 0).view(1)
        >>> view.sample(Random(1))[0], view.sample(Random(1)).view(1) == view
        (Bag({'K': 1}), True)
        """
        if self._viewer is None:
            raise OptionError("only a view of piles has anything to sample: call view(seat) first")
        (seat,), knowledge = self._viewer, self._history.of(None)
        piles = filled(self._piles, knowledge.dealt(outside, rng), seat, self._pack)

        def onlookers() -> Onlookers:
            pack = Bag() if knowledge.worlds.unaccounted else knowledge.accounted()
            others = onlookers_of(piles) - {seat}
            return {each: at_a_glance(piles, each, pack) for each in others} | {seat: knowledge}

        return _made(piles, self._pack, History(onlookers))

    def _witnesses(self, source: _Name, target: _Name) -> Witnesses:
        """Return the seats that see an item move between two piles, or ``None`` for everyone."""
        return together(self._pile(source).seers, self._pile(target).seers)

    def _strict(self) -> Piles[T]:
        """Return a view whose :meth:`known`, :meth:`top` and :meth:`describe` give all or raise.

        Rules that are written for whole piles can be run on it, and never get half an answer.
        """
        return _made(self._piles, self._pack, self._history, self._viewer, is_strict=True)

    def _pile(self, name: _Name) -> Pile:
        try:
            return self._piles[name]
        except (KeyError, TypeError):
            raise UnknownNameError.among("pile", name, self._piles) from None

    def _whole(self, name: _Name) -> Pile:
        pile = self._pile(name)
        if pile.hidden or None in pile.top:
            raise hidden_error(name)
        return pile

    def _knowledge_of(self, seat: int | None) -> Knowledge:
        if self._viewer not in (None, (seat,)):
            raise OptionError("these piles are one seat's view, and do not tell what another knows")
        return self._history.of(seat)

    def _is_among(self, witnesses: Witnesses) -> bool:
        """Say whether this is the view of one of the witnesses."""
        return self._viewer is not None and (witnesses is None or self._viewer[0] in witnesses)

    def _carried(
        self, piles: dict[_Name, Pile], spots: Mapping[Spot, Spot], filled: Iterable[_Name]
    ) -> Piles[T]:
        """Return new piles, where all at some spots has gone to others, and is looked at there."""
        after = self._after(piles, None, lambda knowledge, _: knowledge.rename(spots))
        for name in filled:
            if (seers := piles[name].seers) != NOBODY:
                after = after.show(name, to="everyone" if seers is None else seers)
        return after

    def _masked(self, piles: dict[_Name, Pile], knowledge: Knowledge, seat: int | None) -> Piles[T]:
        seen = masked(piles, knowledge, seat, self._pack)
        return _made(seen, self._pack, History({None: knowledge}), (seat,), self._is_strict)

    def _after(self, piles: dict[_Name, Pile], witnesses: Witnesses, change: Change) -> Piles[T]:
        if self._viewer is None:
            return _made(piles, self._pack, History((self._history, witnesses, change)))
        knowledge = self._history.of(None).copy()
        change(knowledge, self._is_among(witnesses))
        return self._masked(piles, knowledge, self._viewer[0])

    def _json(self) -> Mapping[str, object]:
        piles = {
            name: {
                "seen_by": "everyone" if pile.seers is None else sorted(pile.seers),
                "size": self.size(name),
                "top": pile.top,
                "rest": pile.rest,
            }
            for name, pile in self._piles.items()
        }
        if self._viewer is None:
            seats = sorted(seat for seat in self._knowledge() if seat is not None)
            views = {"spectator" if s is None else s: self.view(s) for s in (None, *seats)}
            return {"piles": piles, "views": views}
        hidden = [
            {
                "items": items,
                "among": [
                    {"pile": name, "depth": depth, "count": count}
                    for (name, depth), count in sorted(shares.items(), key=repr)
                ],
            }
            for items, shares in self._history.of(None).summary()
        ]
        return {"piles": piles, "hidden": hidden}

    def _knowledge(self) -> dict[int | None, Hashable]:
        """Return what a spectator knows, and each seat that knows something else."""
        keys = {seat: each.key() for seat, each in self._history.onlookers().items()}
        return {seat: key for seat, key in keys.items() if seat is None or key != keys[None]}

    def _identity(self) -> Hashable:
        if self._key is None:
            piles, knowledge = frozenset(self._piles.items()), frozenset(self._knowledge().items())
            self._key = piles, knowledge, self._viewer
        return self._key

    def __getitem__(self, name: _Name) -> Bag[T]:
        if self._viewer is None:
            return items_of(self._pile(name))
        items = self.known(name)
        if len(items) < self.size(name):
            raise hidden_error(name)
        return items

    def __iter__(self) -> Iterator[_Name]:
        return iter(self._piles)

    def __contains__(self, name: object) -> bool:
        return name in self._piles

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Piles):
            return NotImplemented
        return self._piles == other._piles and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __reduce__(self) -> tuple[object, ...]:
        kinds = self._pack._kinds.values  # which an empty bag would lose
        return _reopened, (self._piles, kinds, self._history, self._viewer, self._is_strict)

    def __repr__(self) -> str:
        whose = ""
        if self._viewer is not None:
            (seat,) = self._viewer
            whose = f" as {'a spectator' if seat is None else f'seat {seat}'} knows them"
        piles = "; ".join(f"{name}: {described(pile)}" for name, pile in self._piles.items())
        return f"<Piles{whose}: {piles}>"


def _reopened(piles: dict[_Name, Pile], kinds: Iterable[Any], *rest: Any) -> Piles[Any]:
    return _made(piles, Bag(dict.fromkeys(kinds, 0)), *rest)


def _made(
    piles: dict[_Name, Pile],
    pack: Bag[Any],
    history: History,
    viewer: tuple[int | None] | None = None,
    is_strict: bool = False,
) -> Piles[Any]:
    made: Piles[Any] = object.__new__(Piles)
    made._piles, made._history, made._viewer = piles, history, viewer
    made._pack, made._is_strict, made._key = pack, is_strict, None
    return made
