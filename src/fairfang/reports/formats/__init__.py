"""One module for each `--out` extension, with a `render(result, full, attach) -> str`."""
