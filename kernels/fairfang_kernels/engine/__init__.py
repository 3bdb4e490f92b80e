"""Plain Python that compiles a game and plays it on a device."""
