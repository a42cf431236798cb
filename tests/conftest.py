import compileall

from hypothesis import settings

import gridscope
from gridscope.site import site

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.register_profile("fuzz", max_examples=20_000, deadline=None)
settings.load_profile("quick")


def pytest_sessionstart(session):
    """Build once, before the workers could race each other to it."""
    if not hasattr(session.config, "workerinput"):
        site()
        # Where Python is told to write no bytecode, each command would compile the package.
        compileall.compile_dir(gridscope.__path__[0], quiet=1)
