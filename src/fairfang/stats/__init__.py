"""From tallies to intervals, verdicts and a Result."""
