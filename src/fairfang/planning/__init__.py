"""From a scenario file to cells that are ready to play."""
