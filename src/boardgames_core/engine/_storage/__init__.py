"""Records, files, the registry, and building by name."""
