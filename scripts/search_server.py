#!/usr/bin/env python3
"""Starts a throw-away Elasticsearch or OpenSearch on loopback, without Docker. Its data is deleted when it stops.

  search_server.py elasticsearch --port 9200    runs until Ctrl-C
  search_server.py elasticsearch=9.2.0          another version than the default
  search_server.py opensearch -- pytest         runs a command with ONEFOLD_TEST_SERVERS set, then stops

Elasticsearch is fetched with Maven. OpenSearch is fetched with micromamba, and so is a JDK if `java` is too old.
"""

import argparse
import fcntl
import os
import pwd
import re
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

VERSIONS = {"elasticsearch": "8.19.0", "opensearch": "3.5.0"}
OLDEST_JDK = {"8": 17, "9": 21}  # by Elasticsearch's major version
TEST_HEAP = "512m"
START_SECONDS = 300
USER = pwd.getpwnam("nobody") if os.geteuid() == 0 else None  # both servers refuse to run as root
CACHE = Path(os.environ.get("ONEFOLD_SERVER_CACHE") or ("/var/cache" if USER else Path.home() / ".cache"), "onefold")


@dataclass(frozen=True)
class Node:
    url: str
    process: subprocess.Popen[bytes]
    folder: Path
    password: str  # of the user "elastic", if it is secure

    @property
    def certificate(self) -> Path:
        return self.folder / "config" / "node.crt"

    def kill(self) -> None:
        """End it with no warning, as a power cut would."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()


def call(*argv: str | Path, **options: Any) -> None:
    if not shutil.which(argv[0]):
        raise SystemExit(f"{argv[0]} is not installed: install it, or start the server with compose.yaml")
    done = subprocess.run(argv, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options)
    if done.returncode:
        raise SystemExit(f"{argv[0]} failed:\n{done.stdout}")


def product_and_version(server: str) -> tuple[str, str]:
    """Of `opensearch` or `opensearch=2.19.1`."""
    product, _, version = server.partition("=")
    if product not in VERSIONS or not re.fullmatch(r"(\d+\.\d+\.\d+)?", version):
        raise SystemExit(
            f"{server!r} is no server: name elasticsearch or opensearch, or a version as opensearch=2.19.1"
        )
    return product, version or VERSIONS[product]


def fetch(package: str, version: str) -> Path:
    """The package's folder in the cache."""
    folder = CACHE / f"{package}-{version}"
    if not (folder / "complete").exists():
        print(f"Fetching {package} {version} into {folder}", file=sys.stderr)
        shutil.rmtree(folder, ignore_errors=True)
        if package == "elasticsearch":
            artifact = f"org.elasticsearch.distribution.integ-test-zip:elasticsearch:{version}:zip"
            call("mvn", "-B", "dependency:copy", f"-Dartifact={artifact}", f"-DoutputDirectory={CACHE}", cwd=CACHE)
            archive = CACHE / f"{folder.name}.zip"
            shutil.unpack_archive(archive, CACHE)
            archive.unlink()
        else:
            call("micromamba", "create", "-y", "-p", folder, "-c", "conda-forge", f"{package}={version}")
        (folder / "complete").touch()
    return folder


def jdk(oldest: int) -> Path:
    """The home folder of the system's JDK if that is new enough, else of conda-forge's."""
    if java := shutil.which("java"):
        home = Path(java).resolve().parents[1]
        about = subprocess.run([java, "-version"], capture_output=True, text=True).stderr
        if (major := re.search(r'version "(\d+)', about)) and int(major[1]) >= oldest:
            return home
    return fetch("openjdk", str(oldest)) / "lib/jvm"


def install(product: str, version: str) -> tuple[Path, Path]:
    """The home folders of the server and of its JDK."""
    folder = fetch(product, version)
    if product == "opensearch":
        # OpenSearch 2 needs the security manager, which the JDK that comes with conda-forge's package has dropped.
        java = fetch("openjdk", "21") if version.startswith("2.") else folder
        home, java_home = folder / "libexec" / product, java / "lib/jvm"
    else:
        home, java_home = folder, jdk(OLDEST_JDK.get(version.partition(".")[0], max(OLDEST_JDK.values())))
    (home / "plugins").mkdir(exist_ok=True)
    return home, java_home


def free_ports(count: int) -> list[int]:
    """Below those that the system hands out, any of which might be taken while a server starts."""
    ports: set[int] = set()
    while len(ports) < count:
        port = secrets.choice(range(10_000, 32_000))
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            ports.add(port)
    return list(ports)


def start(product: str, version: str, folder: Path, settings: dict[str, Any], heap: str, password: str) -> Node:
    CACHE.mkdir(parents=True, exist_ok=True)
    with (CACHE / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # Maven cannot fetch in two processes at once
        home, java_home = install(product, version)
    config = folder / "config"
    shutil.copytree(home / "config", config)
    (folder / "tmp").mkdir()
    # The home folder is shared and read-only, so nothing may log there.
    options = [line for line in (config / "jvm.options").read_text().splitlines() if "logs/" not in line]
    # With the default heap it serves tests, and would spend longer optimising its code than running it.
    options += ["-XX:TieredStopAtLevel=1"] * (heap == TEST_HEAP)
    (config / "jvm.options").write_text("\n".join([*options, f"-Xms{heap}", f"-Xmx{heap}"]))
    settings = settings | {
        "network.host": "127.0.0.1",
        "path.data": folder / "data",
        "path.logs": folder / "logs",
        "path.repo": folder / "snapshots",
        "cluster.routing.allocation.disk.threshold_enabled": "false",
    }
    prefix = "OPENSEARCH" if product == "opensearch" else "ES"
    environment = {
        "PATH": os.defpath,
        f"{prefix}_JAVA_HOME": str(java_home),
        f"{prefix}_PATH_CONF": str(config),
        f"{prefix}_TMPDIR": str(folder / "tmp"),
    }
    if product == "elasticsearch":
        settings["xpack.security.enabled"] = str(bool(password)).lower()
    if password:
        settings |= secure(home, config, password, environment)
    (config / f"{product}.yml").write_text("".join(f"{name}: {value}\n" for name, value in settings.items()))
    if USER:
        for path in folder, *folder.rglob("*"):
            shutil.chown(path, USER.pw_uid)
    with (folder / "output").open("wb") as output:
        process = subprocess.Popen(
            ["bash", home / "bin" / product],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            cwd=folder,
            env=environment,
            start_new_session=True,
            **{"user": USER.pw_uid, "group": USER.pw_gid, "extra_groups": []} if USER else {},
        )
    return Node(f"{'https' if password else 'http'}://127.0.0.1:{settings['http.port']}", process, folder, password)


def secure(home: Path, config: Path, password: str, environment: dict[str, str]) -> dict[str, str]:
    """Make a certificate and set the password; returns the settings that turn TLS on."""
    subject = "-subj", "/CN=localhost", "-addext", "subjectAltName=IP:127.0.0.1,DNS:localhost"
    files = "-keyout", "node.key", "-out", "node.crt"
    call("openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", *subject, *files, cwd=config)
    keystore = home / "bin/elasticsearch-keystore"
    call("bash", keystore, "add", "--force", "--stdin", "bootstrap.password", input=password, env=environment)
    names = {"enabled": "true", "key": "node.key", "certificate": "node.crt"}
    return {f"xpack.security.http.ssl.{name}": value for name, value in names.items()}


def wait_for(node: Node) -> None:
    """Until it has joined a cluster and listens, as its log tells: a request would need its credentials."""
    deadline = time.monotonic() + START_SECONDS
    while "] started" not in (output := (node.folder / "output").read_text(errors="replace")):
        if node.process.poll() is not None or time.monotonic() > deadline:
            raise SystemExit(f"{output[-5000:]}\nThe server did not start.")
        time.sleep(0.2)


@contextmanager
def cluster(
    server: str, nodes: int = 1, *, port: int = 0, heap: str = TEST_HEAP, secured: bool = False
) -> Iterator[list[Node]]:
    """Running nodes. Only the first can be master, so the cluster outlives the loss of any other."""
    product, version = product_and_version(server)
    ports = free_ports(2 * nodes)
    ports[0] = port or ports[0]
    password = secrets.token_urlsafe() if secured else ""
    master = "cluster_manager" if product == "opensearch" else "master"
    with ExitStack() as stack:
        started = []
        for number in range(nodes):
            settings = {
                "cluster.name": f"onefold-{ports[1]}",
                "node.name": f"node-{number}",
                "node.roles": "[data]" if number else f"[{master}, data, ingest]",
                "http.port": ports[2 * number],
                "transport.port": ports[2 * number + 1],
                "discovery.seed_hosts": f"['127.0.0.1:{ports[1]}']",
                f"cluster.initial_{master}_nodes": "[]" if number else "[node-0]",
            }
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="onefold-server-")))
            started.append(start(product, version, folder, settings, heap, password))
            stack.callback(started[-1].kill)
        for node in started:
            wait_for(node)
        yield started


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("server", metavar="PRODUCT[=VERSION]", help=" or ".join(map("=".join, VERSIONS.items())))
    parser.add_argument("--port", type=int, default=0, help="the first node's; by default a free one")
    parser.add_argument("--nodes", type=int, default=1)
    parser.add_argument("--heap", default=TEST_HEAP, help="of each node (default: %(default)s)")
    dashes = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    given, command = parser.parse_args(sys.argv[1:dashes]), sys.argv[dashes + 1 :]
    for stop in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
        signal.signal(stop, lambda number, _: sys.exit(128 + number))
    with cluster(given.server, given.nodes, port=given.port, heap=given.heap) as nodes:
        url = ",".join(node.url for node in nodes)
        print(f"{' '.join(product_and_version(given.server))} is at {url}: use --store {url}/news", file=sys.stderr)
        if command:
            return subprocess.run(command, env=os.environ | {"ONEFOLD_TEST_SERVERS": url}).returncode
        return nodes[0].process.wait()


if __name__ == "__main__":
    sys.exit(main())
