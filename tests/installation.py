"""Real Whilst processes on a data folder of their own, for tests and benchmarks."""

import os
import re
import runpy
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from unittest import mock
from urllib.error import HTTPError
from urllib.request import urlopen

from celery import Celery
from django.db import ConnectionHandler, connections
from django.test import override_settings

ROOT = Path(__file__).resolve().parents[1]
PASSWORD = "whilst upon enough"


def wait_for(condition, seconds=90):
    """Return the condition's first true value. The limit only stops a hang; it measures nothing."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def healthy(installation):
    try:
        return urlopen(f"{installation.url}/health").status == 200
    except HTTPError:
        return False


def living_processes():
    """Map each process that is not a zombie to its parent."""
    table = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,stat="], text=True)
    rows = map(str.split, table.splitlines())
    return {int(pid): int(parent) for pid, parent, state in rows if not state.startswith("Z")}


def descendants_of(processes):
    found, parents = set(processes), living_processes()
    while more := {pid for pid, parent in parents.items() if parent in found} - found:
        found |= more
    return found - processes


class Installation:
    def __init__(self, folder, command=(sys.executable, ROOT / "manage.py"), **environment):
        self.folder, self.data, self.command = folder, folder / "data", command
        folder.mkdir(parents=True, exist_ok=True)
        ours = ("WHILST_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "PYTHONPATH")
        self.environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith(ours)},
            "WHILST_DATA": str(self.data),
            **environment,
        }
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.processes = []

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.kill()
        print(self.log)  # pytest shows it when the test fails

    @property
    def log(self):
        path = self.folder / "log"
        return path.read_text() if path.exists() else ""

    def run(self, *arguments, check=True):
        """Run a command to its end, such as `run("federalist", path)`."""
        result = subprocess.run(
            [*self.command, *map(str, arguments)],
            env=self.environment,
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=600,
        )
        assert not (check and result.returncode), result.stderr
        return result

    def start(self, *arguments):
        with (self.folder / "log").open("a") as log:
            process = subprocess.Popen(
                [*self.command, *map(str, arguments)],
                env=self.environment,
                cwd=self.folder,
                stdout=log,
                stderr=log,
            )
        self.processes.append(process)
        return process

    def serve(self, *arguments):
        starts = self.log.count("Ctrl+C")
        process = self.start("serve", "--port", self.port, *arguments)
        wait_for(lambda: self.log.count("Ctrl+C") > starts or process.poll() is not None)
        assert process.poll() is None, self.log
        return process

    def kill(self):
        """`kill -9` each command that was started."""
        for process in self.processes:
            process.kill()
            process.wait()

    def descendants(self):
        return descendants_of({process.pid for process in self.processes})

    @contextmanager
    def attached(self):
        """Point this process's ORM, file store and broker at the installation's."""
        with mock.patch.dict(os.environ, self.environment, clear=True):
            theirs = runpy.run_path(ROOT / "analyst_portal" / "settings.py")
        if password := self.environment.get("PGPASSWORD"):
            theirs["DATABASES"]["default"]["PASSWORD"] = password
        app = Celery(fixups=[], set_as_current=False)
        app.config_from_object(theirs, namespace="CELERY")
        ours = connections["default"]
        connections["default"] = ConnectionHandler(theirs["DATABASES"])["default"]
        places = {name: theirs[name] for name in ("DATA_DIR", "MEDIA_ROOT", "SECRET_KEY")}
        try:
            with override_settings(**places), mock.patch("analyst_portal.jobs.control.app", app):
                yield
        finally:
            connections["default"].close()
            connections["default"] = ours

    @property
    def first_account_link(self):
        return re.findall(r"\S+/account/first/\S+", self.log)[-1]

    def create_first_account(self, page):
        """Sign a Playwright page in as `analyst`, who is the first administrator."""
        page.goto(self.first_account_link)
        page.get_by_label("Full name").fill("Test Analyst")
        page.get_by_label("Username").fill("analyst")
        page.get_by_label("Password", exact=True).fill(PASSWORD)
        page.get_by_label("Password confirmation").fill(PASSWORD)
        page.get_by_role("button", name="Create account").click()
        page.wait_for_url(self.url + "/")
