"""The library's analyses: one module or folder for each command."""
