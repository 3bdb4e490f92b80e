"""The result types, which are also the JSON."""
