"""Charts and boards drawn as SVG. It loads only when a page is asked for."""
