"""A site on several machines, on loopback: PostgreSQL, an S3 server, and no shared folder."""

import json
import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from itertools import cycle

import boto3
import requests
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from tests.browsers import need
from tests.sites import Site
from tests.visitors import Visitor

KEY, SECRET = "cardbase", "a-secret-for-loopback"
PASSWORD = "plum-anchor-violin"
_PORTS = [
    f"{part}.port{kind}" for part in ("master", "volume", "filer", "s3") for kind in ("", ".grpc")
]


def free_ports(count):
    with ExitStack() as open_:
        listeners = [
            open_.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)
        ]
        return [listener.getsockname()[1] for listener in listeners]


def eventually(check, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.1)
    return result


class BucketServer:
    """SeaweedFS, which binds and announces 127.0.0.1 alone, and sends no telemetry."""

    def __init__(self, folder):
        self.program = need(shutil.which("weed"), "SeaweedFS's `weed` is not on PATH")
        self.folder, self.ports = folder, dict(zip(_PORTS, free_ports(len(_PORTS)), strict=True))
        self.url, self.process = f"http://127.0.0.1:{self.ports['s3.port']}", None
        credentials = [{"accessKey": KEY, "secretKey": SECRET}]
        identity = {"name": "site", "credentials": credentials, "actions": ["Admin"]}
        (folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
        config = Config(
            retries={"total_max_attempts": 1},
            proxies={},
            request_checksum_calculation="when_required",
        )
        self.client = boto3.client(
            "s3",
            "us-east-1",
            endpoint_url=self.url,
            config=config,
            aws_access_key_id=KEY,
            aws_secret_access_key=SECRET,
        )

    def start(self):
        flags = "-ip=127.0.0.1 -ip.bind=127.0.0.1 -master.telemetry=false -dir=. -filer -s3 "
        flags += "-s3.config=s3.json -s3.port.iceberg=0 -s3.iam=false -master.peers=none "
        flags += "-master.volumeSizeLimitMB=64 -volume.max=200 -volume.preStopSeconds=0 "
        flags += "-volume.minFreeSpace=0"
        ports = (f"-{name}={port}" for name, port in self.ports.items())
        with (self.folder / "log").open("a") as log:
            command = [self.program, "server", *flags.split(), *ports]
            self.process = subprocess.Popen(command, cwd=self.folder, stdout=log, stderr=log)
        eventually(self._works)

    def stop(self):
        self.process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(30)
        self.process.kill()

    def new_bucket(self):
        """Gives the variables that a site needs to use it."""
        self.client.create_bucket(Bucket=(name := f"site-{os.urandom(4).hex()}"))
        given = {"BUCKET": name, "ENDPOINT": self.url, "KEY": KEY, "SECRET": SECRET}
        local = {
            "AWS_EC2_METADATA_DISABLED": "true",
            "NO_PROXY": "127.0.0.1",
            "no_proxy": "127.0.0.1",
        }
        return {f"CARDBASE_S3_{name}": value for name, value in given.items()} | local

    def _works(self):
        assert self.process.poll() is None, (self.folder / "log").read_text()
        with suppress(BotoCoreError, ClientError):
            if not self.client.list_buckets()["Buckets"]:
                self.client.create_bucket(Bucket="probe")
            return self.client.put_object(Bucket="probe", Key="probe", Body=bytes(100_000))


class Cluster:
    """Every process has a folder of its own, and one that is started again gets an empty one."""

    def __init__(self, folder, database, **variables):
        self.folder, self.running, self.sites = folder, {}, {}
        self.variables = {"DATABASE_URL": database, "CARDBASE_SECRET_KEY": "k" * 50, **variables}

    def machine(self, name="command"):
        folder = self.folder / f"{name}-{os.urandom(3).hex()}"
        return Site(folder, **self.variables, DJANGO_SUPERUSER_PASSWORD=PASSWORD)

    def start(self, *names):
        """All at once, as a platform would. A name that starts with `worker` is one."""
        for name in names:
            site = self.sites[name] = self.machine(name)
            command = ["worker"] if name.startswith("worker") else ["serve", "--port", "0"]
            with site.log.open("w") as log:
                self.running[name] = subprocess.Popen(
                    [*site.entry, *command],
                    env=site.env,
                    stdout=subprocess.PIPE,
                    stderr=log,
                    text=True,
                )
        for name in names:
            line = self.running[name].stdout.readline()
            assert line, self.sites[name].log.read_text()
            self.sites[name].url = (found := re.search(r"http://[^/]+", line)) and found[0]

    def kill(self, name):
        self.sites[name].url = None
        with self.running.pop(name) as process:
            process.kill()

    def visitor(self, owner=False):
        visitor = Balanced(self)
        if owner:
            form = {"username": "owner", "password": PASSWORD}
            assert visitor.post("/accounts/sign-in/", data=form).history
        return visitor

    def logs(self):
        return "".join(path.read_text() for path in self.folder.glob("*.log"))


class Balanced(Visitor):
    """Each request, and each redirect, goes to the next web process that is up."""

    def __init__(self, cluster):
        super().__init__("http://127.0.0.1:1")
        self.cluster, self.turns = cluster, cycle(range(6))

    def send(self, request, **options):
        urls = [site.url for site in list(self.cluster.sites.values()) if site.url]
        request.url = re.sub(r"^http://[^/]+", urls[next(self.turns) % len(urls)], request.url)
        return requests.Session.send(self, request, **options)


@contextmanager
def running_cluster(folder, database, names=("a", "b", "worker"), **variables):
    cluster = Cluster(folder, database, **variables)
    try:
        cluster.start(*names)
        cluster.machine().succeed(
            "createsuperuser", "--noinput", "--username", "owner", "--email", "o@example.org"
        )
        yield cluster
    finally:
        for name in list(cluster.running):
            cluster.kill(name)
