"""The usual things on a table, for any game to use."""
