"""Undoes what a program did to the interpreter, so that the next run starts as the first did."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType

from .packages import keeps_its_state


@contextmanager
def restored_afterwards() -> Iterator[None]:
    """Put back the loaded modules and whatever was set on them, and the process's settings."""
    modules, depth, environment = dict(sys.modules), sys.getrecursionlimit(), dict(os.environ)
    restorable = (module for name, module in modules.items() if not keeps_its_state(name))
    namespaces = [vars(module) for module in restorable if type(module) is ModuleType]
    saved = [(namespace, dict(namespace)) for namespace in namespaces]
    sys.path, sys.meta_path = list(sys.path), list(sys.meta_path)
    sys.path_importer_cache = dict(sys.path_importer_cache)
    sys.dont_write_bytecode = True
    handlers, level = logging.root.handlers, logging.root.level
    logging.root.handlers = []  # Or `basicConfig` would keep the last run's output.
    try:
        yield
    finally:
        for namespace, contents in saved:
            namespace.update(contents)
            if len(namespace) > len(contents):  # Few modules gain names; comparing is slow.
                for name in namespace.keys() - contents.keys():
                    del namespace[name]
        for name in sys.modules.keys() - modules.keys():
            del sys.modules[name]
        sys.modules.update(modules)
        sys.setrecursionlimit(depth)
        logging.root.handlers = handlers
        logging.root.setLevel(level)
        if os.environ != environment:
            os.environ.clear()
            os.environ.update(environment)
