"""Two small works for the workbench's tests, and a client that talks only to the test's own server."""

import json
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import parse_qs, urlencode, urlsplit

from selectolax.lexbor import LexborHTMLParser
from werkzeug.datastructures import FileStorage, MultiDict
from werkzeug.test import encode_multipart

import notables
from notables.ranking.directory import stored_works
from notables.ranking.stored import read_ranking

WORK = "The March"
TEXT = """# The March

Thomas Brandt was born in 1485. He founded the town of Aldmark in 1520. Brandt married Anna Möller in 1522.

## The war

In 1531 Thomas Brandt defeated Peter Lindqvist at the river. His son Richard Brandt was born in 1533.
Lindqvist fled to the north, where the quillwort kept him hidden.

Richard Brandt signed the peace with Peter Lindqvist in 1560. Brandt then rebuilt the walls. William Harker wrote that
<img src=x onerror=alert(1)> was cut on the gate in 1562. Anna Möller died in 1570.
"""
OTHER = """# The Abbeys

Thomas Brandt (1485–1550) endowed the abbey in 1525. Thomas Brandt and Anna Möller visited it in 1530.
Margaret Ashby became its abbess in 1541.
"""


class Answer(NamedTuple):
    status: int
    headers: dict
    text: str

    @property
    def json(self):
        return json.loads(self.text)

    def texts(self, selector):
        return [" ".join(node.text().split()) for node in LexborHTMLParser(self.text).css(selector)]


class Client:
    """Sends what the workbench's own pages would. A header given as None is left out."""

    def __init__(self, address, graph):
        parts = urlsplit(address)
        self.address, self.graph, self.port, self.origin = address, graph, parts.port, f"http://{parts.netloc}"
        self.token = parse_qs(parts.query)["token"][0]

    def send(self, method, path, body=None, headers=None):
        usual = {"Cookie": f"notables-{self.port}={self.token}", "Origin": self.origin if method == "POST" else None}
        connection = HTTPConnection("127.0.0.1", self.port)
        connection.request(method, path, body, {k: v for k, v in (usual | (headers or {})).items() if v is not None})
        with connection.getresponse() as response:
            answer = Answer(response.status, dict(response.headers), response.read().decode(errors="replace"))
        connection.close()
        return answer

    def get(self, path, headers=None, **fields):
        return self.send("GET", f"{path}?{urlencode({'work': WORK, **fields})}", headers=headers)

    def post(self, path, headers=None, **fields):
        kind = {"Content-Type": "application/x-www-form-urlencoded"}
        return self.send("POST", path, urlencode({"work": WORK, **fields}, doseq=True), kind | (headers or {}))

    def change(self, path, **fields):
        answer = self.post(path, **fields)
        assert answer.status == 200, answer.text
        return answer.json

    def upload(self, *files, topic=""):
        """Each file is a name and its bytes."""
        from io import BytesIO

        fields = [("topic", topic), *(("files", FileStorage(BytesIO(data), name)) for name, data in files)]
        boundary, body = encode_multipart(MultiDict(fields))
        return self.send("POST", "/add", body, {"Content-Type": f"multipart/form-data; boundary={boundary}"})

    def works(self):
        return {work.name for work in stored_works(graph=self.graph)}

    def people(self, work=WORK):
        """By name, as the graph has them now."""
        with notables.open_store(self.graph) as store:
            return {person.name: person for person in read_ranking(store, work).topic.name_sets}

    def kinds(self):
        return sorted(str(correction.kind) for correction in notables.corrections(graph=self.graph))


def key(mention):
    return f"{mention.sentence}-{mention.start}-{mention.name}"
