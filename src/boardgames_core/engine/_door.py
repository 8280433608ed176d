"""What the library's other packages use of the engine, beyond its public names.

Nothing here is promised to users. What an outside bot or adapter would need is public instead.
"""

from ._model._events import seat_name
from ._play._game import checked_ruleset
from ._play._pictures import view_svg
from ._play._rounds import in_rounds, one_round, round_view, usual_cap
from ._play._seeds import seed_text
from ._rules._hooks import GAME_OVER
from ._rules._options import build, option_fields, read_option, write_options
from ._rules._protocols import evaluator
from ._rules._rule_checks import fits
from ._rules._ruleset import tidy
from ._storage._files import MOST_BYTES, read_file, write_file
from ._storage._records import classes_of, read_rules, write_rules
from ._storage._registry import find_bot, find_game, find_house_rule, rule_names

__all__ = [
    "GAME_OVER",
    "MOST_BYTES",
    "build",
    "checked_ruleset",
    "classes_of",
    "evaluator",
    "find_bot",
    "find_game",
    "find_house_rule",
    "fits",
    "in_rounds",
    "one_round",
    "option_fields",
    "read_file",
    "read_option",
    "read_rules",
    "round_view",
    "rule_names",
    "seat_name",
    "seed_text",
    "tidy",
    "usual_cap",
    "view_svg",
    "write_file",
    "write_options",
    "write_rules",
]
