"""States, views, actions, events and outcomes: the values that a game is made of."""
