"""Messages, and the readers for whom they become sentences."""

from __future__ import annotations

import contextlib
import copy
from collections.abc import Callable, Iterable, Mapping, Set
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from ..._labels import Labelled, label
from ...errors import OptionError, Refusal, quoted
from ...primitives import Bag
from . import _catalogues
from ._templates import pieces, placeholders

if TYPE_CHECKING:
    from .._model._events import Event
    from .._model._outcome import Outcome

Names: TypeAlias = Callable[[int], str]
"""Gives the name to show for a seat."""

Value: TypeAlias = "int | str | tuple[Value, ...]"


def seat_name(seat: int) -> str:
    """Return what a seat is called when its player has no name."""
    return f"Seat {seat}"


class _Source(NamedTuple):
    """All of a message that is the same for every reader."""

    key: str
    context: str | None
    """The key, unless that is the English itself."""
    english: tuple[str, ...]
    values: dict[str, Value]
    seats: frozenset[str]
    """The names of the values that are seats. The English decides it, for every language."""
    brief: _Source | None = None
    you: _Source | None = None


class Message(str):
    """Words for a player: a stable key, an English template, and the values that fill it in.

    It is a ``str``, the English sentence, so it goes wherever text for players does: a refusal, a
    :class:`Note`, a prompt, :meth:`State.say`. :meth:`describe` words it for a :class:`Reader`.
    Joining or formatting it gives plain text, so nest it as a value of another message instead.

    It is worded when it is built. So in a step that bots run often, give :meth:`State.say` a
    template or an event's class instead, which cost nothing until someone reads the log.

    :param key: a stable name, such as ``"pig.bust"``. Given alone, it is plain text and its own
        key, with no placeholders.
    :param words: the English. ``{name}`` stands for a value. The value called ``seat``, and any
        with ``:seat``, is shown as a player's name, and ``:capital`` begins a sentence. A list is
        joined with commas and "and", or by what follows the colon, as in ``{name: or }``.
    :param plural: the English where the value ``count`` is not 1.
    :param values: whole numbers, other messages, and lists of them. Anything else is kept as its
        text, which is never translated.
    :raises OptionError: if a template cannot be read, or lacks a value.

    >>> paid = Message("paid", "{seat} pays a coin.", "{seat} pays {count} coins.", seat=1, count=3)
    >>> paid, paid.key, paid.values["count"]
    ('Seat 1 pays 3 coins.', 'paid', 3)
    >>> paid.describe(Reader(names=["Ada", "Zoé"]))
    'Zoé pays 3 coins.'
    """

    __slots__ = ("_source",)
    _source: _Source

    def __new__(
        cls, key: str, words: str | None = None, plural: str | None = None, /, **values: object
    ) -> Message:
        if not isinstance(key, str):
            raise OptionError(f"the key of a message is text, not {quoted(key)}")
        if words is None:
            if values:
                raise OptionError(f"the message {quoted(key)} has values: give a key, then words")
            literal = key.replace("{", "{{").replace("}", "}}")
            return _worded(key, _Source(str(key), None, (literal,), {}, frozenset()))
        if "{" in key and key != words:
            raise OptionError(f"a message starts with its key, and {quoted(key)} is a template")
        english = (words,) if plural is None else (words, plural)
        kept = {name: _kept(value) for name, value in values.items()}
        needed, seats = placeholders(*english)
        if not needed <= kept.keys():
            missing = min(needed - kept.keys())
            raise OptionError(f"the message {quoted(key)} needs a value for {missing}")
        if plural is not None and not isinstance(kept.get("count"), int):
            raise OptionError(f"the message {quoted(key)} has a plural: give a whole count=...")
        source = _Source(key, None if key == words else key, english, kept, seats)
        return _worded(_sentence(source, seat_name), source)

    @property
    def key(self) -> str:
        """Its stable name."""
        return self._source.key

    @property
    def values(self) -> Mapping[str, int | str | tuple[object, ...]]:
        """Its values, by name. A seat is its number."""
        return MappingProxyType(self._source.values)

    def describe(self, names: Names) -> Message:
        """Return the same message, worded with these names. A :class:`Reader` translates it too.

        :param names: gives the name to show for a seat.
        """
        return _worded(_sentence(self._source, names), self._source)

    def with_forms(self, *, brief: str | None = None, you: str | None = None) -> Message:
        """Return the same message, with other words for some readers.

        Each form is a template that may have this message's values, and is its own key in a
        catalogue. For a plural, or a key of your choice, give a whole message instead.

        :param brief: the words for a reader who has the picture before them, without notation.
        :param you: the words for the reader whose own seat is the value ``seat``. They come
            before ``brief``.
        :raises OptionError: if a template has a value that this message lacks.

        >>> rolls = Message("rolls", "{seat} rolls {pips}.", seat=1, pips=4)
        >>> rolls = rolls.with_forms(you="You roll {pips}.")
        >>> rolls.describe(Reader(seat=1)), rolls.describe(Reader(seat=0))
        ('You roll 4.', 'Seat 1 rolls 4.')
        """
        source = self._source
        if brief is not None:
            source = source._replace(brief=self._form(brief))
        if you is not None:
            source = source._replace(you=self._form(you))
        return _worded(self, source)

    def _form(self, words: str) -> _Source:
        form = words if isinstance(words, Message) else Message(words, words, **self._source.values)
        return form._source

    def __reduce__(self) -> tuple[object, ...]:
        return _worded, (str(self), self._source)


class Reader:
    """Someone who reads a game: their language, and the players' names.

    :meth:`Game.reader` gives one. It is a :data:`Names`, so whatever takes ``names`` takes a
    reader, and then answers in its language. What no catalogue has stays English.

    :param language: a tag such as ``"fr"`` or ``"fr-CA"``, or several in order of preference, as a
        browser has them. The first that a catalogue has is taken, or else English.
    :param names: the players' names, by seat.
    :param rules: the games and house rules, or their classes, whose ``translations`` are read. An
        earlier one's come first, and the library's own last.
    :param seat: the reader's own, which is called "you" where a message has words for that.
    :param brief: leave out notation, as beside a picture. See :meth:`Message.with_forms`.
    :raises OptionError: if a language is not text.
    :raises PluginError: if a folder or a catalogue that is needed cannot be read.

    >>> reader = Reader(["tlh", "fr-CA", "en"])
    >>> reader.language, reader(1)
    ('fr', 'Joueur 1')
    """

    __slots__ = ("_brief", "_files", "_language", "_names", "_seat")

    def __init__(
        self,
        language: str | Iterable[str] = "en",
        *,
        names: Iterable[str] = (),
        rules: Iterable[object] = (),
        seat: int | None = None,
        brief: bool = False,
    ) -> None:
        wanted = language if isinstance(language, Iterable) else [language]
        self._language, self._files = _catalogues.chosen(wanted, _catalogues.folders_of(rules))
        self._names = dict(enumerate(names))
        self._seat, self._brief = seat, brief

    @property
    def language(self) -> str:
        """The language that was taken, in lower case."""
        return self._language

    def __call__(self, seat: int) -> str:
        """Return a player's name. A seat that has none is named in the reader's language."""
        usual = seat_name(seat)
        name = self._names.get(seat, usual)
        if name == usual and self._files:
            return str(Message("seat", "Seat {number}", number=seat).describe(self))
        return name

    def say(self, what: str | Refusal | Event | Outcome) -> str:
        """Return something in the reader's words. Pass it through ``printable`` for a terminal.

        :param what: a :class:`Message`, an event, a refusal, an outcome, a prompt, or plain text,
            which is looked up as it stands.

        >>> from boardgames_core import new_game
        >>> game = new_game("indigo", names=["Ada", "Zoé"])
        >>> game.reader("fr").say(game.why_not("e4 02-14-35", seat=None))
        "c'est à Ada de jouer, pas à un spectateur"
        """
        what = what.message if isinstance(what, Refusal) else what
        return said(what, self) if isinstance(what, str) else what.describe(self)

    def __repr__(self) -> str:
        return f"<Reader of {self._language}>"


def own_seat(names: Names) -> int | None:
    """Return the seat that is "you" to a reader."""
    return names._seat if isinstance(names, Reader) else None


def as_message(text: str) -> Message:
    """Return a message as it is, and plain text as one."""
    return text if isinstance(text, Message) else Message(text)


def for_players(complaint: str, words: Message) -> Message:
    """Return the text of an error, with the words that a player gets for it at the table."""
    return Message(complaint).with_forms(brief=words)


def said(text: str, names: Names) -> Message:
    """Word a message, or look plain text up."""
    return as_message(text).describe(names)


def reworded(text: str, names: Names) -> str:
    """Word a message. Plain text, which may be notation or a name, stays as it is."""
    return text.describe(names) if isinstance(text, Message) else text


def renamed(names: Names, change: Callable[[str], str]) -> Names:
    """Return names that are changed on their way, in the same language."""
    if not isinstance(names, Reader):
        return lambda seat: change(names(seat))
    reader = copy.copy(names)
    reader._names = {seat: change(name) for seat, name in names._names.items()}
    return reader


def joined(words: Iterable[str]) -> str:
    """Return words as a list in an English sentence."""
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


def listed(items: Iterable[object]) -> Message:
    """Return values as a list in a sentence of any language."""
    return Message("list", "{items}", items=tuple(items))


def in_words(value: object) -> str:
    """Return a value as it stands in a sentence."""
    if isinstance(value, Message):
        return value
    if (items := _items(value)) is not None:
        return listed(map(in_words, items))
    return Message("nobody", "nobody") if value is None else label(value)


def _items(value: object) -> Iterable[object] | None:
    """Return the items of a value that is told as a list, in an order that never varies."""
    is_several = isinstance(value, tuple | Set | Bag) and not hasattr(value, "_fields")
    if not (is_several and isinstance(value, Iterable) and type(value).__str__ is object.__str__):
        return None
    if isinstance(value, tuple):
        return value
    if all(isinstance(item, Labelled) for item in value):
        return Bag(value)  # cards have an order of their own
    return sorted(value, key=in_words)


def _kept(value: object) -> Value:
    if type(value) in (int, str, Message):
        return value  # type: ignore[return-value]
    if (items := value if isinstance(value, list) else _items(value)) is not None:
        return tuple(map(_kept, items))
    is_number = hasattr(value, "__index__") and not isinstance(value, int)  # such as NumPy's
    return value.__index__() if is_number else in_words(value)  # type: ignore[attr-defined]


def _worded(text: str, source: _Source) -> Message:
    message = str.__new__(Message, text)
    message._source = source
    return message


def _sentence(source: _Source, names: Names) -> str:
    if isinstance(names, Reader):
        if source.you and names._seat is not None and source.values.get("seat") == names._seat:
            return _sentence(source.you, names)
        if source.brief and names._brief:
            return _sentence(source.brief, names)
    count = source.values.get("count")
    count = abs(count) if isinstance(count, int) else 1
    if isinstance(names, Reader):
        for words in _catalogues.translations(names._files, source.context, source.english, count):
            with contextlib.suppress(OptionError):  # a faulty translation counts as missing
                if placeholders(words)[0] <= source.values.keys():
                    return _filled(words, source, names)
    return _filled(source.english[0 if count == 1 else -1], source, names)


def _filled(words: str, source: _Source, names: Names) -> str:
    parts: list[str] = []
    for text, name, _, is_capital, between in pieces(words):
        shown = _shown(source.values[name], name in source.seats, between, names) if name else ""
        parts += text, shown[:1].upper() + shown[1:] if is_capital else shown
    return "".join(parts)


def _shown(value: Value, is_seat: bool, between: str | None, names: Names) -> str:
    if isinstance(value, int):
        return names(value) if is_seat else str(value)
    if isinstance(value, str):
        return reworded(value, names)
    words = [_shown(item, is_seat, None, names) for item in value]
    if between is not None or len(words) == 1:
        return (between or "").join(words)
    if not words:
        return Message("nothing", "nothing").describe(names)
    both = Message("and", "{others} and {last}", others=", ".join(words[:-1]), last=words[-1])
    return both.describe(names)
