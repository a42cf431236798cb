"""What is on show: the input, its answers, the step and the selection."""
