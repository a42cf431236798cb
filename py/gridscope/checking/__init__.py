"""Finding the bug in someone's solution, from their answer, their printed grids or their code."""
