"""The bundled games. Each is an ordinary plug-in, built on public names alone."""

# The package's entry points once more, for a frozen app or a vendored copy, which has no metadata.
_BUILT_IN: dict[str, dict[str, str]] = {
    "games": {
        "indigo": "boardgames_core.games.indigo:Indigo",
        "zauberlehrling": "boardgames_core.games.zauberlehrling:Zauberlehrling",
    },
    "house_rules": {
        "indigo.board-size": "boardgames_core.games.indigo:BoardSize",
        "indigo.first-to": "boardgames_core.games.indigo:FirstTo",
        "indigo.gem-values": "boardgames_core.games.indigo:GemValues",
        "indigo.lost-at-corners": "boardgames_core.games.indigo:LostAtCorners",
        "indigo.must-touch": "boardgames_core.games.indigo:MustTouch",
        "indigo.open-hands": "boardgames_core.games.indigo:OpenHands",
        "zauberlehrling.catch-in-passing": "boardgames_core.games.zauberlehrling:CatchInPassing",
        "zauberlehrling.finished-sit-out": "boardgames_core.games.zauberlehrling:FinishedSitOut",
        "zauberlehrling.free-gnome": "boardgames_core.games.zauberlehrling:FreeGnome",
        "zauberlehrling.no-bounce": "boardgames_core.games.zauberlehrling:NoBounce",
        "zauberlehrling.one-extra-roll": "boardgames_core.games.zauberlehrling:OneExtraRoll",
        "zauberlehrling.six-again": "boardgames_core.games.zauberlehrling:SixAgain",
        "zauberlehrling.two-dice": "boardgames_core.games.zauberlehrling:TwoDice",
    },
}
