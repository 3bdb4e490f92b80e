"""`flat` and `search`, which play any game. docs/agents.md gives their method."""
