"""Checks a user's program by running it: on their own input, and on many small ones.

`investigation` asks for the runs, `picking` finds the answers in the output, `judging` says what
the runs show, and `verdict` puts it all into words.
"""
