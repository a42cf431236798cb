"""Follows a Python program's own state, step by step, with no help from the program.

    trace.py       what the tracer in `sandbox/guest` recorded of its loops and variables
    layers.py      a variable's cells, and the right run's, as sets that can be compared
    placing.py     where on our board a layer's cells lie
    following.py   holds one pass through a loop to the right run
    ways.py        each way to read one layer
    tracks.py      how far the right run bears that out
    joining.py     the layers of one pass that agree with each other
    missing.py     those that have gone too far wrong for that
    finding.py     which loop and which variables are the state?
    lead.py        the answer to that
    judge.py       what one run shows when it is read so
    spread.py      where steps cannot be compared: what the right run comes to in the end
    ends.py        which variable holds that?
    inquiry.py     tries `by_steps`, `by_ends` and `by_print`, which ask `runs` for their runs
    account.py     the result, in words and as frames

The state is learnt on an input that the program gets right, where it must agree throughout. Only
then is it followed on one that it gets wrong. A trace never changes a verdict.
"""
