"""The parts of the page around the board. Each listens to the state, and none to another."""
