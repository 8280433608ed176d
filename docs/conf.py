"""The manual's configuration, and the check that its reference is complete."""

import importlib
import re
import sys
from pathlib import Path

import attrs
from docutils import nodes
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

ROOT = Path(__file__).parent.parent
sys.path[:0] = [
    str(ROOT / each) for each in ("", "examples", "examples/gallery", "examples/wayfarer")
]

import boardgames_core  # noqa: E402
from tests.public_api import FOR_AUTHORS, LISTING, listing, users_construct  # noqa: E402

project = "boardgames-core"
author = copyright = "The boardgames-core developers"
release = boardgames_core.__version__
extensions = [
    "myst_parser",
    "sphinx.ext.autodoc",
    "sphinx.ext.autosummary",
    "sphinx.ext.doctest",
    "sphinx_copybutton",
]
exclude_patterns = ["_build"]
html_theme = "furo"
html_static_path, html_css_files = ["api/summaries.css"], ["summaries.css"]
myst_heading_anchors = 3
copybutton_exclude = ".linenos, .gp, .go"
add_module_names = False
python_use_unqualified_type_names = True
toc_object_entries_show_parents = "hide"
maximum_signature_line_length = 90

autosummary_generate = False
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
    r"(abc|anywidget|argparse|attrs|collections|concurrent|enum|fractions|gymnasium|numpy|os|pettingzoo"
    r"|json|pyspiel|wsgiref|random|secrets|types|typing|np|spaces)\..*"
    r"|AnyWidget|Callable|Executor|Fraction|Hashable|Iterable|Mapping|Random|SearchStrategy|Self|Sequence"
    r"|(.*\.)?([A-Z]|Ts|[A-Z]_co|[A-Z]_contra)|'?\*Ts'?"
)
nitpick_ignore_regex = [("py:.*", OTHERS)]

PLACEHOLDER = re.compile(r"^(NOTHING|Ellipsis|\.\.\.)$| object")
# Defaults that are worked out from other arguments, or that stand for "not given", in words.
DEFAULTS = {
    "Board.beside": "each track beside the next",
    "Outcome.tiebreaks": "0 for each seat",
    "play.seat": "whoever is to move",
    "undo.seat": "whoever moved last",
    "why_not.seat": "whoever is to move",
}


class Reference(SphinxDirective):
    """Document names of the current module: a table of their first sentences, then each in full.

    Each line of the content lists names. One that starts with ``Title:`` is a section.
    """

    has_content = True

    def run(self):
        """Write the reStructuredText for that, and parse it."""
        module = importlib.import_module(self.env.ref_context["py:module"])
        summary, entries = [], []
        for line in self.content:
            title, _, names = line.rpartition(":")
            if title:
                summary += ["", f".. rubric:: {title}"]
                entries += ["", title, "-" * len(title)]
            if title or not summary:
                summary += ["", ".. autosummary::", "   :nosignatures:", ""]
            for name in names.split():
                summary += [f"   {name}"]
                entries += ["", f".. auto{kind_of(getattr(module, name))}:: {name}"]
                if name in FOR_AUTHORS:
                    entries += [f"   :private-members: {', '.join(FOR_AUTHORS[name].split())}"]
        return self.parse_text_to_nodes("\n".join(summary + entries), allow_section_headings=True)


def kind_of(thing):
    """Return what autodoc calls a class or a function."""
    if not isinstance(thing, type):
        return "function"
    return "exception" if issubclass(thing, Exception) else "class"


def hide_private_constructors(app, what, name, thing, options, signature, returns):
    """Show no signature for a class that only the library builds."""
    if what == "class" and isinstance(thing, type) and not users_construct(thing):
        return "", None
    # The two protocols stand for any ruleset and any house rule, and exist only for mypy.
    signature = signature and re.sub(r"_Any(?=Ruleset|HouseRule)", "", signature)
    signature = signature and re.sub(r"(?<=progress: )[^=]*_Bar\b", "Progress", signature)
    signature = signature and re.sub(r" \| (~types\.)?EllipsisType", "", signature)
    return signature and re.sub(r", _\w+: [^=]*= (\(\)|\w+)", "", signature), returns


def hide_private_bases(app, name, cls, options, bases):
    """Show a base that is not public as its own bases."""
    public = set(re.findall(r"\.(\w+)(?: <|$)", LISTING.read_text("utf-8"), re.MULTILINE))

    def shown(base):
        origin = getattr(base, "__origin__", base)
        if not origin.__module__.startswith("boardgames_core") or origin.__name__ in public:
            return [base]
        return [each for above in origin.__bases__ for each in shown(above)]

    found = dict.fromkeys(each for base in bases for each in shown(base))
    bases[:] = [base for base in found if base is not object] or [object]


def show_real_defaults(app, doctree):
    """Replace each placeholder in a signature with the default that it stands for."""
    for default in doctree.findall(nodes.inline):
        if "default_value" not in default["classes"] or not PLACEHOLDER.search(default.astext()):
            continue
        parameter = default.parent
        signature = next(each for each in ancestors(parameter) if "fullname" in each)
        owner, name = signature["fullname"].rpartition(".")[2], parameter.children[0].astext()
        words = DEFAULTS.get(f"{owner}.{name}")
        shown = f"<{words}>" if words else made_default(signature["module"], owner, name)
        if shown is None:
            logging.getLogger(__name__).warning("add %s.%s to DEFAULTS in conf.py", owner, name)
        else:
            default[:] = [nodes.Text(shown)]


def ancestors(node):
    """Give a node's parent, its parent's parent, and so on."""
    while node := node.parent:
        yield node


def made_default(module, owner, name):
    """Return the text of what an attrs field's factory makes, if that needs no other field."""
    cls = getattr(sys.modules[module], owner, None)
    for field in attrs.fields(cls) if isinstance(cls, type) and attrs.has(cls) else ():
        if field.alias == name and not getattr(field.default, "takes_self", True):
            made = field.default.factory()
            plain = type(made) is field.default.factory and len(repr(made)) > 20
            return f"{type(made).__name__}()" if plain else repr(made)
    return None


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
    app.add_directive("reference", Reference)
    app.connect("autodoc-process-signature", hide_private_constructors)
    app.connect("autodoc-process-bases", hide_private_bases)
    app.connect("doctree-read", show_real_defaults)
    app.connect("missing-reference", link_by_public_name)
    app.connect("env-check-consistency", check_reference)
