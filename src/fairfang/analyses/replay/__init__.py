"""One game played again: as text, and as a story for a page."""
