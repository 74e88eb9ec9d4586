"""The local page: routes that parse, call the libraries and render, and the static files."""
