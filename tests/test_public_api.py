import pkgutil
import re

import boardgames_core
from boardgames_core import errors
from tests.public_api import LISTING, MODULES, listing
from tests.support.playing import ROOT


def test_the_public_api_is_what_was_promised():
    assert listing() == LISTING.read_text("utf-8"), "if it is meant: python -m tests.public_api"


def test_no_public_signature_has_any():
    assert not re.findall(r".*\bAny\b.*", listing())


def test_every_public_module_is_in_the_listing():
    found = pkgutil.walk_packages(boardgames_core.__path__, "boardgames_core.")
    public = {each.name.partition(".")[2] for each in found if "._" not in each.name}
    assert public == {*MODULES, "adapters", "games"}


def test_the_reference_lists_the_names_at_the_root():
    page = (ROOT / "docs/api/index.md").read_text("utf-8")
    listed = {*re.findall(r"(?<= )`(\w+)`", page)}
    assert listed - {*errors.__all__} == {*boardgames_core.__all__} - {*errors.__all__}
