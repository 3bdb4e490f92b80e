"""Strategies against each other: `tournament` and `ladder`."""
