"""Many games between bots, and what they say about a rule."""

from ._comparison import Comparison, Difference
from ._progress import Progress
from ._report import Estimate, Report
from ._studies import compare, simulate

__all__ = ["Comparison", "Difference", "Estimate", "Progress", "Report", "compare", "simulate"]
