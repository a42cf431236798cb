"""Thin wrappers of the browser: elements, storage, downloads, and work between frames."""
