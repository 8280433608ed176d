"""Small, complete games written with boardgames-core: one module for each."""
