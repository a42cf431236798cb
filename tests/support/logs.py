from gridscope.checking.compare import judge_for
from gridscope.model.problem import Problem
from gridscope.model.tasks import finish
from gridscope.solved import solving


def verdict(text, part, log):
    judge = judge_for(finish(solving(Problem("", text))), part)
    finish(judge.feed(log))
    return finish(judge.result())
