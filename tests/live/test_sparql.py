"""What an endpoint can do wrong."""

import gzip
import json
import re
import time
from email.utils import formatdate

import pytest
from support.services import Reply, http_server

from notables import NotablesError, ServiceError, files, services
from notables.knowledge import Endpoint, sparql
from notables.pipeline.fetch import fetch_knowledge

ODA = "http://example.org/Oda"


def rows(numbers):
    bindings = [{"s": {"type": "uri", "value": f"http://example.org/{number}"}} for number in numbers]
    return {"head": {"vars": ["s"]}, "results": {"bindings": bindings}}


def select(values=(ODA,)):
    return [row["s"][0].rpartition("/")[2] for row in Endpoint("wikidata").select("labels", values)]


def in_turn(*replies):
    waiting = list(replies)
    return lambda _: waiting.pop(0) if len(waiting) > 1 else waiting[0]


def offset(form):
    return int(re.search(r"OFFSET (\d+)$", form["query"])[1])


def test_the_user_agent_names_the_tool_and_the_contact(serve, monkeypatch):
    monkeypatch.setenv("NOTABLES_CONTACT", "oda@example.org\r\nX-Other: 1")
    asked = serve("wikidata", in_turn(Reply(rows([1]))))
    select()
    assert re.fullmatch(r"notables/\S+ \(.+; oda@example.org X-Other: 1\) bot", asked[0].headers["User-Agent"])


def test_it_waits_as_long_as_it_is_told_and_says_why(serve, caplog, monkeypatch):
    monkeypatch.delenv("NOTABLES_CONTACT", raising=False)
    asked = serve("wikidata", in_turn(Reply(status=429, headers=[("Retry-After", "2")]), Reply(rows([1]))))
    assert select() == ["1"]
    assert asked[1].time - asked[0].time >= 2
    assert re.search("waiting 2 s.*10 requests a minute, or 200 if NOTABLES_CONTACT", caplog.text)


@pytest.mark.parametrize("status", [429, 500, 503])
def test_retries_are_bounded(serve, status):
    asked = serve("wikidata", in_turn(Reply(status=status)))
    with pytest.raises(ServiceError, match=f"status {status}.*try again later"):
        select()
    assert len(asked) == services.ATTEMPTS


@pytest.mark.parametrize("status", [301, 303, 308])
def test_an_endpoint_that_has_moved_says_where(serve, status):
    serve("wikidata", in_turn(Reply(status=status, headers=[("Location", "/new")]), Reply(b"<form>")))
    with pytest.raises(ServiceError, match=r"has moved; give the address http://127.0.0.1:\d+/new$"):
        select()


def test_a_refusal_says_how_to_give_a_contact(serve, monkeypatch):
    monkeypatch.delenv("NOTABLES_CONTACT", raising=False)
    serve("wikidata", in_turn(Reply(status=403)))
    with pytest.raises(ServiceError, match="NOTABLES_CONTACT"):
        select()


@pytest.mark.parametrize("wait", ["86400", formatdate(time.time() + 86400, usegmt=True)], ids=["seconds", "date"])
def test_a_long_ban_is_not_waited_out(serve, wait):
    asked = serve("wikidata", in_turn(Reply(status=429, headers=[("Retry-After", wait)])))
    with pytest.raises(ServiceError, match=r"try again in 8\d+ s"):
        select()
    assert len(asked) == 1


@pytest.mark.parametrize(
    ("reply", "problem"),
    [
        (Reply(b"Service is under maintenance"), "not JSON"),
        (
            Reply(json.dumps(rows([1, 2])).encode()[:-30] + b"\njava.util.concurrent.TimeoutException\n\tat x"),
            "cut off",
        ),
        (Reply({"error": "no"}), "not a SPARQL result"),
        (Reply({"results": {"bindings": [{"s": 1}]}}), "not a SPARQL result"),
        (Reply(rows([1]), status=206), "partial answer"),
        (Reply(rows([1]), headers=[("X-SQL-State", "S1TAT")]), "partial answer"),
        (Reply(rows([1]), headers=[("X-SPARQL-MaxRows", "1")]), "capped"),
        (Reply(status=400), "status 400"),
        (Reply(status=403), "status 403"),
        (Reply(b"no gzip", headers=[("Content-Encoding", "gzip")]), "cut off"),
    ],
)
def test_an_answer_that_is_not_whole_is_neither_cached_nor_loaded(serve, store, tmp_path, reply, problem):
    serve("wikidata", in_turn(reply))
    with pytest.raises(ServiceError, match=problem):
        fetch_knowledge(store, ["Oda"])
    assert not list(tmp_path.glob("cache/*"))
    assert not store.read("MATCH (e:Entity) RETURN e.id")


@pytest.mark.parametrize(("cap", "headers"), [(7, [("X-SPARQL-MaxRows", "7")]), (100, []), (sparql.PAGE_ROWS, [])])
def test_it_pages_past_a_row_cap(serve, cap, headers):
    everything = range(2 * cap + 3)
    serve("wikidata", lambda form: Reply(rows(everything[offset(form) :][:cap]), headers=headers))
    assert select() == list(map(str, everything))


def test_a_batch_is_halved_before_it_sorts_more_rows_than_virtuoso_will(serve):
    def answer(form):
        if offset(form) + sparql.PAGE_ROWS > 10_000:
            return Reply(status=400)
        every = [f"{name}{n}" for name in "ab" if f"<x:{name}>" in form["query"] for n in range(6001)]
        return Reply(rows(every[offset(form) :][: sparql.PAGE_ROWS]))

    serve("wikidata", answer)
    assert len(set(select(["x:a", "x:b"]))) == 12002


def test_a_slow_server_is_given_up(serve, monkeypatch):
    monkeypatch.setenv("NOTABLES_TIMEOUT", "0.05")
    serve("wikidata", lambda _: time.sleep(1) or Reply(rows([1])))
    with pytest.raises(ServiceError, match="no answer in time"):
        select()


def test_a_server_that_is_not_there():
    with pytest.raises(ServiceError, match=r"127\.0\.0\.1.*cannot be reached \(Connection refused\)"):
        select()


def test_compressed_answers_are_read_up_to_the_limit(serve, monkeypatch):
    serve(
        "wikidata",
        in_turn(Reply(gzip.compress(json.dumps(rows(range(99))).encode()), 200, [("Content-Encoding", "gzip")])),
    )
    assert len(select()) == 99
    monkeypatch.setattr(files, "MAX_TEXT_BYTES", 1000)
    with pytest.raises(ServiceError, match="an answer of more than"):
        select(["x:other"])


def test_the_cache_answers_until_it_is_damaged_or_too_old(serve, monkeypatch, tmp_path):
    asked = serve("wikidata", in_turn(Reply(rows([1])), Reply(rows([2])), Reply(rows([3]))))
    assert (select(), select(), len(asked)) == (["1"], ["1"], 1)
    next(tmp_path.glob("cache/*")).write_text("no database" * 100)
    assert select() == ["2"]
    monkeypatch.setenv("NOTABLES_CACHE_DAYS", "0")
    assert select() == ["3"]


def test_only_new_values_are_asked_for(serve):
    asked = serve("wikidata", lambda form: Reply(rows(sorted(set(re.findall(r"example.org/(\d)>", form["query"]))))))
    assert select(f"http://example.org/{n}" for n in (1, 2)) == ["1", "2"]
    assert select(f"http://example.org/{n}" for n in (2, 3)) == ["2", "3"]
    assert "example.org/2>" not in asked[1].form["query"]


QLEVER = Reply({"status": "ERROR", "exception": "Operation timed out. Last operation: Sort on ?s"}, 429)
BLAZEGRAPH = Reply(b"SPARQL-QUERY: queryStr=SELECT\njava.util.concurrent.TimeoutException\n\tat x", 500)
AFTER_SOME_ROWS = Reply(b'{"results": {"bindings": [\njava.util.concurrent.TimeoutException')


@pytest.mark.parametrize("time_out", [QLEVER, BLAZEGRAPH, AFTER_SOME_ROWS, Reply(status=504)])
def test_a_batch_that_times_out_is_halved_and_never_sent_again(serve, time_out):
    def answer(form):
        numbers = sorted(set(re.findall(r"example.org/(\d)>", form["query"])))
        return time_out if len(numbers) > 2 else Reply(rows(numbers))

    asked = serve("wikidata", answer)
    assert select(f"http://example.org/{n}" for n in range(8)) == list("01234567")
    assert len({request.form["query"] for request in asked}) == len(asked)


def test_a_time_out_is_explained_and_not_blamed_on_the_contact(serve, monkeypatch):
    monkeypatch.delenv("NOTABLES_CONTACT", raising=False)
    asked = serve("wikidata", in_turn(QLEVER))
    with pytest.raises(ServiceError, match=r"Operation timed out\. Last operation: Sort") as refusal:
        select()
    assert len(asked) == 1
    assert "CONTACT" not in str(refusal.value)


@pytest.mark.parametrize(("status", "taken_over"), [(403, True), (404, True), (503, True), (429, False)])
def test_the_next_address_of_a_service_takes_over(monkeypatch, status, taken_over):
    with http_server(in_turn(Reply(status=status))) as (old, _), http_server(in_turn(Reply(rows([1])))) as (new, asked):
        monkeypatch.setenv("NOTABLES_WIKIDATA", f"{old} {new}")
        if taken_over:
            assert select() == ["1"]
        else:
            with pytest.raises(ServiceError, match="status 429"):
                select()
        assert len(asked) == taken_over


@pytest.mark.parametrize("query", ["labels", "types", "broader", "facts"])
def test_no_language_filter_for_wikidata_lists_the_empty_tag(serve, query):
    asked = serve("wikidata", in_turn(Reply(rows([]))))
    for entity in ("http://www.wikidata.org/entity/Q1", ODA):
        Endpoint("wikidata").select(query, [entity])
    assert ['""' in request.form["query"] for request in asked] == [False, True]


@pytest.mark.parametrize("service", ["wikdata", "file:///sparql", "http://oda:secret@127.0.0.1/sparql", "http://[x"])
def test_a_bad_endpoint_is_refused_without_showing_a_password(service):
    with pytest.raises(NotablesError) as refusal:
        Endpoint(service)
    assert "secret" not in str(refusal.value)
