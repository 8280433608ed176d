"""Many games between bots, and what they say about a rule."""

from ._comparison import Comparison, Difference
from ._report import Estimate, Report
from ._studies import compare, simulate

__all__ = ["Comparison", "Difference", "Estimate", "Report", "compare", "simulate"]
