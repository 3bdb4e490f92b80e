"""The loops that get compiled: turns, playouts, each game's row, and the agents."""
