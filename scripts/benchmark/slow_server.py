"""A web server on loopback that takes as long to reply as one across a network."""

import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

REPLY_SECONDS = 0.03


class SlowFiles(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        time.sleep(REPLY_SECONDS)
        super().do_GET()

    def log_message(self, format: str, *args: object) -> None:
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 64


def start(directory: Path) -> str:
    """Returns its URL. It ends with this process."""
    server = Server(("127.0.0.1", 0), partial(SlowFiles, directory=str(directory)))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}"
