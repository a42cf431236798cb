from gridscope.checking.compare import Comparer
from gridscope.model.problem import Problem
from gridscope.model.tasks import finish
from gridscope.solved import solving


def verdict(text, part, log):
    comparer = Comparer(finish(solving(Problem("", text))), part)
    finish(comparer.feed(log))
    return finish(comparer.result())
