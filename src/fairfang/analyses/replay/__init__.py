"""`replay` and `story`: one game played again, as text or for a page."""
