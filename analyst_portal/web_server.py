"""Gunicorn, as a service."""

import gc
import os
import resource
import socket
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from gunicorn.app.base import BaseApplication

from analyst_portal.refusal import Refusal
from analyst_portal.supervisor import Service

DEFAULT_PORT = 8000
OPEN_FILES = 10_240


def listen(address: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((address, port), backlog=2048)
    except (OSError, OverflowError) as error:
        raise Refusal(
            f"Port {port} cannot be used ({error}). Choose another with --port."
        ) from error
    with suppress(OSError):  # A full disk must not keep the pages from saying so.
        _port_file().write_text(str(listener.getsockname()[1]))
    return listener


def last_port() -> int:
    """The port that this installation last listened on, for commands that print links."""
    with suppress(FileNotFoundError, ValueError):
        return int(_port_file().read_text())
    return DEFAULT_PORT


def _port_file() -> Path:
    return Path(settings.DATA_DIR, "port")


def service(listener: socket.socket) -> Service:
    return lambda: _Gunicorn(listener).run()


class _Gunicorn(BaseApplication):  # type: ignore[misc]
    def __init__(self, listener: socket.socket) -> None:
        self.options = {
            "bind": f"fd://{os.dup(listener.fileno())}",
            "workers": settings.WEB_WORKERS,
            # With threads, a slow upload neither times out nor holds up other requests.
            "threads": 4,
            "timeout": 300,
            "preload_app": True,
            "loglevel": "critical",
            "control_socket_disable": True,
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        # Django keeps every file of an upload open, and a shell allows 1,024, or on macOS 256.
        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 < allowed < OPEN_FILES:
            allowed = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, most))
        # At the usual 700, searching for cycles took half the time of a large analysis's pages.
        # The later generations follow soon, or what those pages read would pile up.
        gc.set_threshold(100_000, 2, 2)
        return get_wsgi_application()
