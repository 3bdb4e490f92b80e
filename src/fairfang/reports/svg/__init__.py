"""Charts and boards drawn as SVG, and the HTML templates. It loads only when a page is made."""
