"""A bot's server on loopback that always goes up, and counts its connections and requests."""

import math
import ssl
import subprocess
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer, ThreadingHTTPServer

REPLY = b'{"apiversion": "1", "move": "up"}'


class Handler(BaseHTTPRequestHandler):
    def setup(self):
        super().setup()
        self.server.connections += 1
        self.protocol_version = "HTTP/1.0" if self.server.habit == "closes" else "HTTP/1.1"

    def do_GET(self):
        server = self.server
        if server.habit != "ignores bodies":
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
        server.requests += 1
        server.requests_left -= 1
        self.send_response(200 if server.requests_left >= 0 else 502)
        self.send_header("Content-Length", str(len(REPLY)))
        self.end_headers()
        self.wfile.write(REPLY)
        self.close_connection |= server.habit == "hangs up"

    do_POST = do_GET  # noqa: N815

    def log_message(self, *_):
        pass


@contextmanager
def bot_server(habit, certificate=None):
    """It "keeps" a connection, "closes" each, "hangs up" unannounced, or "ignores bodies".

    One that takes "one at a time" keeps a connection, and serves no other meanwhile.
    """
    kind = HTTPServer if habit == "one at a time" else ThreadingHTTPServer
    with kind(("127.0.0.1", 0), Handler) as server:
        server.habit, server.requests_left = habit, math.inf
        server.connections = server.requests = 0
        server.url = f"{'https' if certificate else 'http'}://127.0.0.1:{server.server_port}"
        if certificate:
            tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            tls.load_cert_chain(certificate, certificate.with_suffix(".key"))
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        try:
            yield server
        finally:
            server.shutdown()


def make_certificate(folder):
    words = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 "
        "-subj /CN=bot -addext subjectAltName=IP:127.0.0.1 -keyout bot.key -out bot.pem"
    )
    subprocess.run(words.split(), cwd=folder, check=True, capture_output=True)
    return folder / "bot.pem"
