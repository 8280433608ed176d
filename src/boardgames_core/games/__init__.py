"""The bundled games. Each is an ordinary plug-in, built on public names alone."""
