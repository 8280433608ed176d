"""Give the built package a description whose links work away from the repository."""

import re
from pathlib import Path

from hatchling.metadata.plugin.interface import MetadataHookInterface

CODE = r"(?P<code>^```.*?^```|`[^`\n]+`)"
PICTURE = r"!\[[^\]]*\]\([^)]*\)"
LINK = rf"(?P<picture>!?)\[(?P<words>(?:{PICTURE}|[^\[\]])*)\]\((?P<target>[^)\s]+)[^)]*\)"


def description(readme: str, home: str, tag: str) -> str:
    """Point relative links at ``home``. With no home, a link is its words and a picture goes."""

    def rewritten(found: re.Match[str]) -> str:
        if found["code"]:
            return found[0]
        words, target = description(found["words"], home, tag), found["target"]
        if not re.match(r"#|\w+:", target):
            if not home:
                return "" if found["picture"] else words
            target = f"{home}/{'raw' if found['picture'] else 'blob'}/{tag}/{target}"
        return f"{found['picture']}[{words}]({target})"

    return re.sub(f"{CODE}|{LINK}", rewritten, readme, flags=re.DOTALL | re.MULTILINE)


class Description(MetadataHookInterface):
    """Fills in ``readme`` and ``urls`` from the ``home`` setting in pyproject.toml."""

    def update(self, metadata: dict[str, object]) -> None:
        """Set the two fields."""
        root, home = Path(self.root), self.config["home"].rstrip("/")
        source = (root / "src/boardgames_core/__init__.py").read_text("utf-8")
        [version] = re.findall(r'^__version__ = "(.*)"', source, re.MULTILINE)
        text = description((root / "README.md").read_text("utf-8"), home, f"v{version}")
        metadata["readme"] = {"content-type": "text/markdown", "text": text}
        changelog = f"{home}/blob/v{version}/CHANGELOG.md"
        metadata["urls"] = {"Homepage": home, "Changelog": changelog} if home else {}
