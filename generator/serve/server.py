"""Serve a preview on loopback. It answers from memory, so no path can lead to a file outside the site."""

import errno
import mimetypes
import os
import secrets
import sys
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from socketserver import TCPServer
from typing import Any
from urllib.parse import unquote

from generator.problems import TripsheetError
from generator.serve import live
from generator.serve.preview import Preview, State

HOST = "127.0.0.1"
_UNBUILT = "Not ready", "The campaign can't be built yet."
_MISSING = "No such page", 'It may have been renamed or hidden. <a href="/">Go to the home page.</a>'
_TYPES = {".js": "text/javascript", ".css": "text/css", ".woff2": "font/woff2", ".xml": "application/atom+xml"}


class Server(ThreadingHTTPServer):
    # On Windows this option would let two servers share a port.
    allow_reuse_address = os.name != "nt"

    def __init__(self, preview: Preview, port: int) -> None:
        self.preview = preview
        # Pages that were open before a restart must reload too.
        self.run = secrets.token_hex(4)
        try:
            super().__init__((HOST, port), _Handler)
        except OSError as error:
            why = "is already in use" if error.errno == errno.EADDRINUSE else f"can't be opened ({error.strerror})"
            raise TripsheetError(f"port {port} {why}. Choose another, as in --port {port % 60000 + 1024}.") from None

    def server_bind(self) -> None:
        """Without the base class's look-up of the host's name."""
        TCPServer.server_bind(self)
        self.server_port = self.server_address[1]

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: Server

    def do_GET(self) -> None:
        state = self.server.preview.state
        path = unquote(self.path.partition("?")[0]).lstrip("/")
        path += "index.html" * (not path or path.endswith("/"))
        # Another site can point its own name at loopback, but the browser still sends that name.
        if self.headers.get("Host", HOST).lower().partition(":")[0] not in (HOST, "localhost"):
            self._send(HTTPStatus.FORBIDDEN, ".txt", b"This preview answers only at 127.0.0.1 or localhost.")
        elif path == live.VERSION_PATH:
            self._send(HTTPStatus.OK, ".txt", self._version(state).encode())
        elif state.site and path in state.site.prints and not state.broken:
            try:
                self._send(HTTPStatus.OK, path, self.server.preview.pdf(state.site, path))
            except TripsheetError as error:
                self._send(HTTPStatus.SERVICE_UNAVAILABLE, ".txt", str(error).encode())
        elif state.site and path in state.site.files:
            data = state.site.files[path]
            self._send(HTTPStatus.OK, path, self._live(data.decode(), state) if path.endswith(".html") else data)
        elif state.broken and (path.endswith(".html") if not state.site else path in state.site.prints):
            self._send(HTTPStatus.OK, ".html", self._live(live.notice(state, *_UNBUILT), state))
        else:
            self._send(HTTPStatus.NOT_FOUND, ".html", self._live(live.notice(state, *_MISSING), state))

    do_HEAD = do_GET

    def _version(self, state: State) -> str:
        return f"{self.server.run}-{state.version}"

    def _live(self, page: str, state: State) -> bytes:
        return live.with_extras(page, state, self._version(state)).encode()

    def _send(self, status: HTTPStatus, name: str, data: bytes) -> None:
        ending = "." + name.rpartition(".")[2]
        kind = _TYPES.get(ending) or mimetypes.guess_type(f"file{ending}")[0] or "application/octet-stream"
        self.send_response(status)
        self.send_header("Content-Type", kind + "; charset=utf-8" * kind.startswith("text/"))
        self.send_header("Content-Length", str(len(data)))
        self.send_header("Cache-Control", "no-store")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("Cross-Origin-Resource-Policy", "same-origin")
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(data)

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are of no interest to a GM."""
