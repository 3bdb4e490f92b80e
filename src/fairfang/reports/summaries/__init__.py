"""What each kind of report opens with: its answer, and the little evidence that decides it."""
