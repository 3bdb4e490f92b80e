"""What each card or action is worth, and what it should cost."""
