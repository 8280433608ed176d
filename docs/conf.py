"""The manual's configuration, and the check that its reference is complete."""

import re
import sys
from pathlib import Path

from sphinx.util import logging

ROOT = Path(__file__).parent.parent
sys.path[:0] = [
    str(ROOT / each) for each in ("", "examples", "examples/gallery", "examples/wayfarer")
]

import boardgames_core  # noqa: E402
from tests.public_api import listing, users_construct  # noqa: E402

project = "boardgames-core"
author = copyright = "The boardgames-core developers"
release = boardgames_core.__version__
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.doctest", "sphinx_copybutton"]
exclude_patterns = ["_build"]
html_theme = "furo"
myst_heading_anchors = 3
copybutton_exclude = ".linenos, .gp, .go"
add_module_names = False
python_use_unqualified_type_names = True
toc_object_entries_show_parents = "hide"
maximum_signature_line_length = 90

autodoc_member_order = "bysource"
autodoc_inherit_docstrings = False
autodoc_default_options = {"members": True, "show-inheritance": True}
# The examples in docstrings are run by pytest, which gives them their module's names.
doctest_test_doctest_blocks = ""
doctest_global_setup = """
import os, tempfile
_home, _scratch = os.getcwd(), tempfile.TemporaryDirectory()
os.chdir(_scratch.name)
"""
doctest_global_cleanup = "os.chdir(_home); _scratch.cleanup()"

# The manual builds offline, so names from other libraries are not linked. Nor are type variables.
OTHERS = (
    r"(abc|argparse|attrs|collections|concurrent|enum|fractions|gymnasium|numpy|os|pettingzoo"
    r"|pyspiel|random|types|typing|np|spaces)\..*"
    r"|Callable|Executor|Fraction|Hashable|Iterable|Mapping|Random|SearchStrategy|Self|Sequence"
    r"|(.*\.)?([NSTUVW]|Ts|[SV]_co|[SV]_contra)|'?\*Ts'?"
)
nitpick_ignore_regex = [("py:.*", OTHERS)]


def hide_private_constructors(app, what, name, thing, options, signature, returns):
    """Show no signature for a class that only the library builds."""
    if what == "class" and isinstance(thing, type) and not users_construct(thing):
        return "", None
    # The two protocols stand for any ruleset and any house rule, and exist only for mypy.
    signature = signature and re.sub(r"_Any(?=Ruleset|HouseRule)", "", signature)
    return signature and re.sub(r", _memory: [^=]*= \(\)", "", signature), returns


def link_by_public_name(app, env, node, content):
    """Resolve a name that is written by its private module, or from another one."""
    if node.get("refdomain") != "py":
        return None
    domain, target = env.get_domain("py"), node["reftarget"].strip("'")
    public = re.sub(r"\._\w+(?=\.)", "", target)
    found = [name for name in domain.objects if f".{name}".endswith(f".{public}")]
    found = [name for name in found if not domain.objects[name].aliased]
    if len(found) != 1:
        return None
    return domain.resolve_xref(env, node["refdoc"], app.builder, "obj", found[0], node, content)


def check_reference(app, env):
    """Warn of each public name that the reference lacks, as it does any without a docstring."""
    documented = env.get_domain("py").objects
    for line in listing().splitlines():
        name = re.match(r"[\w.]+", line)[0]
        if "." in name and not name.endswith("__") and f"boardgames_core.{name}" not in documented:
            logging.getLogger(__name__).warning("%s is not in the reference", name)


def setup(app):
    """Connect the functions above."""
    app.connect("autodoc-process-signature", hide_private_constructors)
    app.connect("missing-reference", link_by_public_name)
    app.connect("env-check-consistency", check_reference)
