"""`flat` and `search`, which play any game. docs/strategies.md gives their method."""
