"""What a family of puzzles shares, speed above all."""
