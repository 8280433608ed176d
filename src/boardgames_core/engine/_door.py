"""What the library's other packages use of the engine, beyond its public names.

Nothing here is promised to users. What an outside bot or adapter would need is public instead.
"""

from ._encoding._memories import MemoryNumbers, memory_numbers
from ._encoding._views import NoEncodingError, turn_number
from ._hooks._house_rule import BASE_HOOKS, BaseHook
from ._hooks._lookup import find_house_rule, fits, rule_names
from ._model._due import Entry
from ._model._options import build, option_fields, option_text, read_option, write_options
from ._model._spelling import word
from ._model._view import chosen_in, is_before_a_turn, out_in, prompt_in, sealed_in, turn_seat_in
from ._play._actions_json import declared_places
from ._play._asking import declining, is_sealed, teams_in
from ._play._choosing import (
    action_words,
    draft_words,
    field_name,
    has_places,
    how_many,
    moves_on_offer,
    reason_at,
    shown_turnings,
    shown_values,
)
from ._play._game import (
    NOTHING_TO_UNDO,
    capped_game,
    check_revision,
    checked_ruleset,
    languages_of,
    referee_events,
    translated_parts,
)
from ._play._meaning import action_meant
from ._play._pictures import view_svg, view_text
from ._play._rounds import in_rounds, match_terms, one_round, round_view, usual_cap
from ._play._seeds import seed_text
from ._presenting._beats import beats
from ._presenting._endings import ending_json, round_ends
from ._presenting._help import about_json, help_json
from ._presenting._moves import action_label, prompt_words, refused_svg, turnings
from ._rules._bounds import encoding_bounds
from ._rules._drafts import actions_from
from ._rules._judging import GAME_OVER
from ._rules._questions import apply_legal, blamed_rule
from ._rules._reading import every_action, tidy
from ._rules._viewing import known_state
from ._sheets._rule_sheet import derives_encoding
from ._steps._dealing import DEALT, DEALT_UNSEEN
from ._steps._parts import PartReader
from ._steps._turn_step import CHANCE, MOVE
from ._storage._files import MOST_BYTES, read_file, write_file, write_new
from ._storage._records import checked_using, record_so_far
from ._storage._registry import find_bot, find_game
from ._storage._result import ChangedResultError
from ._storage._saved_rules import classes_of, read_rules, write_rules
from ._storage._typed_options import name_and_pairs, typed_options
from ._words._catalogues import folders_of
from ._words._messages import joined, renamed, seat_name

__all__ = [
    "BASE_HOOKS",
    "CHANCE",
    "DEALT",
    "DEALT_UNSEEN",
    "GAME_OVER",
    "MOST_BYTES",
    "MOVE",
    "NOTHING_TO_UNDO",
    "BaseHook",
    "ChangedResultError",
    "Entry",
    "MemoryNumbers",
    "NoEncodingError",
    "PartReader",
    "about_json",
    "action_label",
    "action_meant",
    "action_words",
    "actions_from",
    "apply_legal",
    "beats",
    "blamed_rule",
    "build",
    "capped_game",
    "check_revision",
    "checked_ruleset",
    "checked_using",
    "chosen_in",
    "classes_of",
    "declared_places",
    "declining",
    "derives_encoding",
    "draft_words",
    "encoding_bounds",
    "ending_json",
    "every_action",
    "field_name",
    "find_bot",
    "find_game",
    "find_house_rule",
    "fits",
    "folders_of",
    "has_places",
    "help_json",
    "how_many",
    "in_rounds",
    "is_before_a_turn",
    "is_sealed",
    "joined",
    "known_state",
    "languages_of",
    "match_terms",
    "memory_numbers",
    "moves_on_offer",
    "name_and_pairs",
    "one_round",
    "option_fields",
    "option_text",
    "out_in",
    "prompt_in",
    "prompt_words",
    "read_file",
    "read_option",
    "read_rules",
    "reason_at",
    "record_so_far",
    "referee_events",
    "refused_svg",
    "renamed",
    "round_ends",
    "round_view",
    "rule_names",
    "sealed_in",
    "seat_name",
    "seed_text",
    "shown_turnings",
    "shown_values",
    "teams_in",
    "tidy",
    "translated_parts",
    "turn_number",
    "turn_seat_in",
    "turnings",
    "typed_options",
    "usual_cap",
    "view_svg",
    "view_text",
    "word",
    "write_file",
    "write_new",
    "write_options",
    "write_rules",
]
