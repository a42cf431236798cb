"""Grids, rules, input shapes, endings and the timeline. Nothing here knows a puzzle."""
