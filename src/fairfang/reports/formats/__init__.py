"""One module for each file extension, with a `render(result, full) -> str`."""
