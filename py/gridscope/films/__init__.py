"""Grids from a program for a puzzle that we need not know, played as any puzzle's run is.

from_log.py      the grids that it printed
from_program.py  one of its variables, at each turn of one of its loops
screening.py     either of those as a rule, whose step is the next frame
"""
