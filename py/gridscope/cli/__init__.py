"""The commands, the site build and the local server."""
