"""Modules that the user's own Python imports. They import nothing of Gridscope, and suit 3.8+."""
