"""A 2 GB download from a server on the loopback interface, beside curl and sha256sum."""

import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest.mock import patch

from measuring import MIB, Bench, remove

PIECE = b"12,0.5,-7,clear\n" * (MIB // 16)
MOST_MEMORY = 100e6


def run(bench: Bench) -> None:
    pieces = 4 * bench.size // len(PIECE)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(200)
            self.send_header("Content-Length", str(pieces * len(PIECE)))
            self.end_headers()
            for _ in range(pieces):
                self.wfile.write(PIECE)

        def log_message(self, format: str, *arguments: object) -> None:
            pass

    data, file = bench.folder / "data", bench.folder / "large.csv"
    own_folders = {"XDG_DATA_HOME": str(data), "XDG_CONFIG_HOME": str(data)}
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server, \
            patch.dict(os.environ, own_folders):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/large.csv"
        ours = bench.riffle("fetch", url, output=data)
        remove(data)
        script = 'curl -fsS --noproxy "*" -o "$1" "$2" && sha256sum "$1"'
        peer = bench.program("curl+sha256", "sh", "-c", script, "sh", file, url, output=file)
        server.shutdown()
    bench.compare(f"fetch, {pieces * len(PIECE) / 1e9:.1f} GB", ours, peer, target=0.8)
    bench.ratio("fetch, 100 MB over its peak memory", MOST_MEMORY / ours.peak, target=1)
