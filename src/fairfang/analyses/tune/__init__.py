"""`tune`: the fewest rule changes that meet a scenario's goals."""
