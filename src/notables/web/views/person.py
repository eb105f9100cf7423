"""The Person: all that is known of one, and merging, splitting and renaming."""

from collections import Counter

from flask import Blueprint, Response, abort, render_template, request, url_for

from notables import Correction, make_correction
from notables.ranking.directory import Appearance, Dossier, dossier, search_people
from notables.records import Mention, NameSet
from notables.web.views.common import GONE, change, mentions_in, named_work, person_in, slice_of, workspace
from notables.web.workspace import OpenWork

MENTIONS_ON_A_PAGE = 100
COMPANIONS_SHOWN = 14
MATCHES_OFFERED = 8

routes = Blueprint("person", __name__, url_prefix="/person")


@routes.get("")
def show() -> str:
    """``id`` is a name set's or a Person's. The mentions are those of one work: the one named, or else their chief."""
    id = request.args.get("id", "")
    known = workspace().ask(dossier, id) or abort(
        404, "Nobody has this address now. A correction may have changed them."
    )
    here = min(known.appearances, key=lambda each: (each.id != id, each.topic != request.args.get("work")))
    work = workspace().work(here.topic)
    person = work.text.people.get(here.id) or abort(409, GONE)
    variant = request.args.get("variant", "")
    return render_template(
        "person.html",
        work=work,
        person=person,
        dossier=known,
        variants=Counter(mention.name for mention in person.mentions).most_common(),
        variant=variant,
        mentions=slice_of([m for m in person.mentions if variant in ("", m.name)], MENTIONS_ON_A_PAGE),
        companions=known.companions[:COMPANIONS_SHOWN],
    )


@routes.get("/matches")
def matches() -> str:
    """The buttons under a box in which a name is typed. With ``merging``, the people of other works follow."""
    name, words, merging = (request.args.get(field, "").strip() for field in ("work", "q", "merging"))
    found = [each for each in workspace().ask(search_people, words) if each.id != merging]
    offered = [each for each in found if each.topic == name] + [
        each for each in found if merging and each.topic != name
    ]
    return render_template("matches.html", found=offered[:MATCHES_OFFERED], words=words, here=name, merging=merging)


@routes.post("/merge")
def merge() -> Response:
    work = named_work()
    person = person_in(work)
    if other := work.text.people.get(request.form.get("other", "")):
        name, corrections = other.name, work.corrector.merge(person, other)
    else:
        _, elsewhere = _appearance(request.form.get("other", ""))
        name = f"{elsewhere.name} of “{elsewhere.topic}”"
        corrections = [make_correction("same", [work.corrector.name_in_library(person), _in_library(elsewhere)])]
    return change(
        f"{person.name} and {name} are one person.", corrections, then=lambda: _holder(work, person.mentions[0])
    )


@routes.post("/keep-apart")
def keep_apart() -> Response:
    work = named_work()
    person, other = person_in(work), person_in(work, "other")
    return change(f"{person.name} and {other.name} are two people.", work.corrector.keep_apart(person, other))


@routes.post("/part")
def part() -> Response:
    """The person of another work is not this one. The others joined the first name set, so it leaves that."""
    (known, here), (_, other) = _appearance(request.form.get("person", "")), _appearance(request.form.get("other", ""))
    stays = next((each for each in known.appearances if each.rule == "first" and each != other), here)
    corrections = [make_correction("different", [_in_library(stays), _in_library(other)])]
    return change(f"{other.name} of “{other.topic}” is someone else.", corrections)


@routes.post("/split")
def split() -> Response:
    work = named_work()
    person, name, variants = person_in(work), request.form.get("name", "").strip(), request.form.getlist("variant")
    ticked = {marked.mention for marked in mentions_in(work)}
    leaving = [mention for mention in person.mentions if mention in ticked or mention.name in variants]
    corrections = work.corrector.split(person, leaving, name)
    said = f"{len(leaving):,} of the mentions of {person.name} went to {name}."
    return change(said, corrections, then=lambda: _holder(work, leaving[0]))


@routes.post("/rename")
def rename() -> Response:
    (known, here), name = _appearance(request.form.get("person", "")), request.form.get("name", "").strip()
    corrections: list[Correction] = []
    for each in known.appearances if "everywhere" in request.form else [here]:
        work, person = _in_its_work(each)
        corrections += work.corrector.rename(person, name)
    return change(f"{here.name} is now shown as {name}.", corrections)


@routes.post("/dismiss")
def dismiss() -> Response:
    work = named_work()
    person, people = person_in(work), url_for("library.people", work=work.name)
    return change(f"“{person.name}” is no person.", work.corrector.dismiss(person), then=lambda: people)


def _appearance(id: str) -> tuple[Dossier, Appearance]:
    known = workspace().ask(dossier, id) or abort(409, GONE)
    return known, next((each for each in known.appearances if each.id == id), None) or abort(409, GONE)


def _in_its_work(appearance: Appearance) -> tuple[OpenWork, NameSet]:
    work = workspace().work(appearance.topic)
    return work, work.text.people.get(appearance.id) or abort(409, GONE)


def _in_library(appearance: Appearance) -> str:
    work, person = _in_its_work(appearance)
    return work.corrector.name_in_library(person)


def _holder(work: OpenWork, mention: Mention) -> str:
    """The address of whoever has the mention now."""
    marked = workspace().work(work.name).text.mention_at(mention.sentence, mention.start)
    return url_for(".show", id=marked.person.id) if marked else url_for("library.people", work=work.name)
