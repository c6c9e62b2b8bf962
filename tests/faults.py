"""A proxy on loopback that stands before a real search server, and spoils the exchanges that a test chooses."""

import json
import re
import threading
from contextlib import closing
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import urlsplit


class Exchange(NamedTuple):
    host: str
    method: str
    target: str
    body: bytes
    headers: dict

    @property
    def writes_documents(self):
        return "/_bulk" in self.target and not re.match("/onefold-(notes|catalog)-", self.target)

    def forward(self):
        """The server's own answer: status, JSON and headers."""
        with closing(HTTPConnection(self.host)) as server:
            server.request(self.method, self.target, self.body, self.headers | {"Content-Length": len(self.body)})
            response = server.getresponse()
            return response.status, json.load(response), response.headers


def error(status, kind):
    return status, {"error": {"type": kind, "reason": "injected"}, "status": status}, {}


class _Handler(BaseHTTPRequestHandler):
    def answer(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = {name.title(): value for name, value in self.headers.items() if name.lower() != "accept-encoding"}
        exchange = Exchange(self.server.upstream, self.command, self.path, body, headers)
        self.server.seen.append(exchange)
        if answer := self.server.fault(exchange):
            status, content, headers = answer
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            if product := headers.get("X-Elastic-Product"):
                self.send_header("X-Elastic-Product", product)
            self.end_headers()
            self.wfile.write(json.dumps(content).encode())

    do_GET = do_PUT = do_POST = do_DELETE = answer

    def log_message(self, *_):
        pass


class FaultyProxy(ThreadingHTTPServer):
    """`address` leads to the index through it. `fault` answers each exchange; with None, the line is cut."""

    def __init__(self, index):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.upstream, self.seen, self.fault = urlsplit(index).netloc, [], Exchange.forward
        self.address = f"http://127.0.0.1:{self.server_port}{urlsplit(index).path}"
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *exception):
        self.shutdown()
        super().__exit__(*exception)
