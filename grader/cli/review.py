"""grader review"""

import argparse
import contextlib
import getpass
import logging
import secrets
import signal
import socket
from pathlib import Path

from werkzeug.serving import make_server

from grader.classroom.batch.adjusting import save_adjustments
from grader.classroom.batch.store import read_batch
from grader.classroom.review.folder import ReviewedFolder
from grader.classroom.review.server import review_app
from grader.errors import UsageError

_LOOPBACK = "127.0.0.1"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("directory", metavar="DIR", type=Path, help="a folder that `grader batch` wrote")
    parser.add_argument("--by", metavar="NAME", help="who signs the changes (default: your user name)")
    parser.add_argument(
        "--port", type=int, default=0, metavar="N", help="listen here (default: any free port)"
    )


def run(args: argparse.Namespace) -> int:
    if not 0 <= args.port <= 65535:
        raise UsageError("--port must be from 0 to 65535")
    folder, by, token = ReviewedFolder(args.directory), args.by or _user_name(), secrets.token_urlsafe(24)
    read_batch(args.directory)  # refuses one that was interrupted
    save_adjustments(args.directory, [])
    folder.read()
    logging.getLogger("werkzeug").setLevel(logging.ERROR)  # its line for each request would hold the token
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with _listening(args.port) as listener, contextlib.suppress(KeyboardInterrupt):
        port = listener.getsockname()[1]
        server = make_server(
            _LOOPBACK, port, review_app(folder, token, by), threaded=True, fd=listener.fileno()
        )
        folder.update_soon()  # the last review may have been killed before it could
        print(f"Open http://{_LOOPBACK}:{port}/{token}/")
        print(f"Changes are saved as you make them, signed {by}. Press Ctrl-C to stop.", flush=True)
        server.serve_forever()
    folder.update()
    return 0


def _listening(port: int) -> socket.socket:
    try:
        return socket.create_server((_LOOPBACK, port))
    except OSError:
        raise UsageError(f"port {port} is in use or not allowed; give another, or leave out --port") from None


def _user_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        raise UsageError("say who you are with --by NAME") from None
