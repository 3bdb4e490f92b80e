"""Training the `learned` player: what it looks at, whom it copies, its practice and its exam."""
