"""What PyScript runs. The package is imported straight from its archive, as unpacking is slow."""

import sys

sys.path.insert(0, "/gridscope.zip")

from gridscope.web.app import start

start()
