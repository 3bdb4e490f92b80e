"""What a game is: its settings, state, strategies and metrics."""
