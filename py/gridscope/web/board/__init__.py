"""The canvas, and the hands on it."""
