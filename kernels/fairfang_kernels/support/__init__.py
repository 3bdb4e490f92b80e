"""What every layer uses: users' input, errors, files, imports and the garbage collector."""
