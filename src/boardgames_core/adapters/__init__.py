"""Any ruleset with an encoding, as a PettingZoo environment or an OpenSpiel game.

An observation holds these numbers, in order:

1. Those of the game's ``encode``.
2. If the game or a rule has steps, what is due. For each parameter that steps are given, its next
   value squeezed between 0 and 1, or 1/2 if that is no whole number. For each step whether it comes
   next, and then for each how often it is due later, as n / (n + 1). If the game writes its own
   ``encode``, for each seat whether it is its turn, and then for each whether it is still to be
   asked. The seat's own sealed choice, as the binary digits of its number plus 1. Last, 32 binary
   digits of a hash of all that is due, since its length and its values have no bound.
3. If the game writes its own ``encode``: for each seat, whether it is out. This comes with what is
   due, or if a rule's hook puts a seat out in one of three trial games. Where those miss it, the
   first such observation raises an error. It is left out for one seat against one other.
4. With house rules, each rule's memory in their order. If the game writes its own ``encode``, the
   number for the turn follows, since a rule such as a turn limit makes that matter.
5. In a match, the round and each seat's total, divided by the number of rounds. Such a mean score
   is given as it is up to 50 either way. Beyond that it is squeezed, so that it stays within 100.

OpenSpiel's strings hold the view's JSON, with what is due in full.
"""

from ._rewards import ByScore

__all__ = ["ByScore"]
