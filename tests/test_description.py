"""The description that a package index shows."""

import re
import tomllib

import pytest
from hatchling.metadata.core import ProjectMetadata
from hatchling.plugin.manager import PluginManager
from markdown_it import MarkdownIt

import boardgames_core as bg
from hatch_build import description
from tests.support.playing import ROOT

HOME = "https://example.org/games"


def built(home):
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    settings["tool"]["hatch"]["metadata"]["hooks"]["custom"]["home"] = home
    return ProjectMetadata(str(ROOT), PluginManager(), settings).core


def relative_or_home(markdown):
    targets = re.findall(r'(?:href|src)="([^"]*)"', MarkdownIt().enable("table").render(markdown))
    return [each for each in targets if each.startswith(HOME) or not re.match(r"#|\w+:", each)]


def test_with_no_home_it_has_no_relative_link():
    metadata = built("")
    assert (relative_or_home(metadata.readme), metadata.urls) == ([], {})
    assert "pip install" in metadata.readme


def test_with_a_home_each_link_leads_to_a_file_of_this_release():
    metadata, paths = built(HOME + "/"), relative_or_home((ROOT / "README.md").read_text("utf-8"))
    assert len(paths) > 10
    assert [path for path in paths if not (ROOT / path.partition("#")[0]).exists()] == []
    assert relative_or_home(metadata.readme) == [
        f"{HOME}/{'raw' if path.endswith(('.svg', '.png')) else 'blob'}/v{bg.__version__}/{path}"
        for path in paths
    ]
    assert metadata.urls["Homepage"] == HOME


@pytest.mark.parametrize(
    ("readme", "plain"),
    [
        ("See [the\n`rules`](docs/a.md#b).", "See the\n`rules`."),
        ("[![A board](a.svg)](docs/a.md)", ""),
        ("`bots[0](turn)`\n```\nbots[0](turn)\n```", None),
        ("[here](#limits), [there](https://example.org)", None),
    ],
)
def test_only_relative_links_are_touched(readme, plain):
    assert description(readme, "", "v1") == (readme if plain is None else plain)
