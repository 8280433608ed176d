"""Click to play any game, with its house rules, in a browser or a notebook."""

from ._notebook import widget
from ._wsgi import App, app

__all__ = ["App", "app", "widget"]
