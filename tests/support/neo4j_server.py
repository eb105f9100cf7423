"""A real Neo4j server, from Maven, on loopback and with a password of its own. The benchmarks use it too."""

import hashlib
import os
import secrets
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path

import platformdirs
from filelock import FileLock

POM = Path(__file__).parent / "neo4j" / "pom.xml"
SECONDS_TO_START = 240
JAVA_OPTIONS = (
    "-XX:-UsePerfData",
    "--add-opens=java.base/java.nio=ALL-UNNAMED",
    "--add-opens=java.base/java.io=ALL-UNNAMED",
    "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
)
QUICK_START = ("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1")
AS_NEO4J_SHIPS = ("-XX:+UseG1GC", "-XX:+UnlockExperimentalVMOptions", "-XX:+TrustFinalNonStaticFields")


def missing_tools():
    return [tool for tool in ("java", "mvn") if not shutil.which(tool)]


@FileLock(platformdirs.user_cache_path("notables", ensure_exists=True) / "maven.lock")  # Tests run side by side.
def class_path():
    """Maven is asked once; its answer is kept in the user's cache for as long as the jars are there."""
    digest = hashlib.sha256(POM.read_bytes()).hexdigest()[:12]
    kept = platformdirs.user_cache_path("notables", ensure_exists=True) / f"neo4j-{digest}.classpath"
    if not kept.exists() or not all(Path(jar).is_file() for jar in kept.read_text().split(os.pathsep)):
        goal = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath"
        done = subprocess.run(
            ["mvn", "-q", "-B", "-f", POM, goal, f"-Dmdep.outputFile={kept}"], capture_output=True, text=True
        )
        if done.returncode:
            raise RuntimeError(f"Maven could not get Neo4j:\n{done.stdout[-2000:]}")
    return kept.read_text()


def free_ports(count):
    with ExitStack() as held:
        return [held.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


class Neo4jServer:
    """Use it in a `with` block. `settings` go into neo4j.conf; `quick` trades top speed for a cheaper start.

    With `browser`, it also serves Neo4j Browser at `http`.
    """

    def __init__(self, home, *, heap="1g", settings=None, quick=True, browser=False):
        self.home = Path(home)
        self.java = ["java", f"-Xmx{heap}", *JAVA_OPTIONS, *(QUICK_START if quick else AS_NEO4J_SHIPS)]
        self.process = None
        self.port, http_port = free_ports(2)
        self.http = f"http://127.0.0.1:{http_port}"
        self.address = f"bolt://127.0.0.1:{self.port}"
        self.auth = ("neo4j", secrets.token_urlsafe(16))
        settings = {
            "server.bolt.enabled": "true",
            "server.bolt.listen_address": f"127.0.0.1:{self.port}",
            "server.bolt.advertised_address": f"127.0.0.1:{self.port}",
            "server.http.enabled": str(browser).lower(),
            "server.http.listen_address": f"127.0.0.1:{http_port}",
            "server.http.advertised_address": f"127.0.0.1:{http_port}",
            "server.memory.pagecache.size": "512m",
            "db.tx_log.preallocate": "false",
            "db.transaction.monitor.check.interval": "200ms",
            "dbms.security.auth_enabled": "true",
            "dbms.usage_report.enabled": "false",
        } | (settings or {})
        (self.home / "conf").mkdir(parents=True)
        (self.home / "conf" / "neo4j.conf").write_text("".join(f"{key}={value}\n" for key, value in settings.items()))

    @property
    def environment(self):
        return {"NEO4J_USERNAME": self.auth[0], "NEO4J_PASSWORD": self.auth[1]}

    def start(self):
        """Start it, or start it again on the same data and port."""
        log = self.home / "console.log"
        main = ["org.neo4j.server.CommunityEntryPoint", f"--home-dir={self.home}", f"--config-dir={self.home / 'conf'}"]
        first_time = not (self.home / "data").exists()
        with log.open("w") as output:
            command = [*self.java, "-cp", class_path(), *main, "--console-mode"]
            self.process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
        deadline = time.monotonic() + SECONDS_TO_START
        while "Started." not in log.read_text():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"Neo4j did not start:\n{log.read_text()[-3000:]}")
            time.sleep(0.2)
        if first_time:
            self._set_password()

    def _set_password(self):
        import neo4j

        with neo4j.GraphDatabase.driver(self.address, auth=("neo4j", "neo4j")) as driver:
            change = "ALTER CURRENT USER SET PASSWORD FROM 'neo4j' TO $new"
            driver.execute_query(change, new=self.auth[1], database_="system")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
