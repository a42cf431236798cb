"""Puts the built page into wheels and source archives, so that their users need no npm."""

import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        sources = Path(self.root, "py")
        sys.path.insert(0, str(sources))
        from gridscope.site import PACKAGED, site

        if not PACKAGED.is_dir():  # A wheel made from the source archive finds it there already.
            base = sources if self.target_name == "wheel" else sources.parent
            build_data["force_include"][str(site())] = PACKAGED.relative_to(base).as_posix()
