"""Serves a built site to this machine alone, for `make play-site`."""

import sys
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


class Handler(SimpleHTTPRequestHandler):
    """Hands out files quietly, and has the browser ask again each time, as they may be rebuilt."""

    def guess_type(self, path):
        # On Windows, the registry may say that a script is plain text.
        return "text/javascript" if path.endswith(".js") else super().guess_type(path)

    def end_headers(self):
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def handle(self):
        with suppress(ConnectionError):  # The tab was closed.
            super().handle()

    def log_message(self, *_):
        pass


def serve(folder, port):
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), partial(Handler, directory=folder))
    except (OSError, OverflowError) as error:
        sys.exit(f"Port {port} cannot be used: {error}. Choose another with ARGS=--port=NUMBER.")
    print(f"Open http://127.0.0.1:{server.server_port}/ to play. Ctrl+C stops it.", flush=True)
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()
