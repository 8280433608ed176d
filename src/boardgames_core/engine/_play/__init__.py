"""Games in progress, seeds, matches, the rules for any game, and pictures of views."""
