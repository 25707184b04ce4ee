"""Serves a built site to this machine alone, for `make play-site`, the tests and the benchmarks."""

import sys
import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


class Handler(SimpleHTTPRequestHandler):
    """Hands out files quietly, as a plain static host does."""

    cache_control = ""

    def guess_type(self, path):
        # On Windows, the registry may say that a script is plain text.
        return "text/javascript" if path.endswith((".js", ".mjs")) else super().guess_type(path)

    def send_bytes(self, path, body):
        """Answer as if `body` were the content of the file at `path`."""
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def end_headers(self):
        if self.cache_control:
            self.send_header("Cache-Control", self.cache_control)
        super().end_headers()

    def handle(self):
        with suppress(ConnectionError):  # The tab was closed.
            super().handle()

    def log_message(self, *_):
        pass


class FreshHandler(Handler):
    """Has the browser ask again each time, as the files may be rebuilt."""

    cache_control = "no-cache"


class Server(ThreadingHTTPServer):
    """Serves a folder on loopback, at `url`. Port 0 is any that is free."""

    request_queue_size = 64  # A page asks for many files at once.

    def __init__(self, folder, handler, port=0):
        super().__init__(("127.0.0.1", port), partial(handler, directory=folder))
        self.url = f"http://127.0.0.1:{self.server_port}/"


@contextmanager
def serving(folder, handler=Handler):
    """Yield a `Server` that runs in the background."""
    with Server(folder, handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def serve(folder, port):
    try:
        server = Server(folder, FreshHandler, port)
    except (OSError, OverflowError) as error:
        sys.exit(f"Port {port} cannot be used: {error}. Choose another with ARGS=--port=NUMBER.")
    print(f"Open {server.url} to play. Ctrl+C stops it.", flush=True)
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()
