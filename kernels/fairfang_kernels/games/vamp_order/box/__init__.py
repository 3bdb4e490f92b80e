"""What is in the box: reading the data file, and checking it."""
