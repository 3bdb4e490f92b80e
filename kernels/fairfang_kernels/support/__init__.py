"""Users' input, errors, files and imports."""
