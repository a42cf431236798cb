"""A plain static server on this machine alone. It adds nothing that a static host would lack."""

import sys
from collections.abc import Mapping, Sequence
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO

OPEN_PATH = "/open"

# Windows takes media types from its registry, where these are often wrong.
_MEDIA_TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}


class Server(ThreadingHTTPServer):
    """Serves a folder. With a link's fragment, OPEN_PATH leads to the page with that link.

    The files of a `film` are at /film/0 and so on.
    """

    allow_reuse_address = sys.platform != "win32"  # There it would share a port that is in use.
    request_queue_size = 64  # The page asks for all its files at once.

    def __init__(
        self, folder: Path, port: int, fragment: str = "", film: Sequence[Path] = ()
    ) -> None:
        files = {f"/film/{number}": path for number, path in enumerate(film)}
        handler = partial(_Handler, fragment, files, directory=str(folder))
        super().__init__(("127.0.0.1", port), handler)
        self.url = f"http://127.0.0.1:{self.server_port}"

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # A closed tab is no fault.
            super().handle_error(request, client_address)


class _Handler(SimpleHTTPRequestHandler):
    extensions_map = SimpleHTTPRequestHandler.extensions_map | _MEDIA_TYPES

    def __init__(
        self, fragment: str, files: Mapping[str, Path], *arguments: Any, directory: str
    ) -> None:
        self._fragment, self._files = fragment, files
        super().__init__(*arguments, directory=directory)

    @property
    def _is_local(self) -> bool:
        """Another site that points its own name at this machine must not get the user's files."""
        return self.headers.get("Host", "").partition(":")[0] in ("127.0.0.1", "localhost")

    def translate_path(self, path: str) -> str:
        if path in self._files and self._is_local:
            return str(self._files[path])
        return super().translate_path(path)

    def guess_type(self, path: Any) -> str:
        """A log is never to be taken for a page or a script, whatever its name."""
        return "text/plain" if self.path in self._files else super().guess_type(path)

    def do_GET(self) -> None:
        if self.path == OPEN_PATH and self._fragment and self._is_local:
            # A page, not a redirect: a link can be far longer than a header may be.
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            refresh = f'<meta http-equiv="refresh" content="0; url=/#{self._fragment}">'
            self.wfile.write(f'<link rel="icon" href="data:,">{refresh}'.encode())
        else:
            super().do_GET()

    def send_head(self) -> BytesIO | BinaryIO | None:
        try:
            return super().send_head()
        except ValueError:  # No file can have this name: it holds half a character, or a NUL.
            self.send_error(HTTPStatus.NOT_FOUND)
            return None

    def end_headers(self) -> None:
        # Another program may have this port next, and a kept page would stand in for its own.
        if not getattr(self, "path", "").startswith("/static-"):
            self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are not worth reporting."""
