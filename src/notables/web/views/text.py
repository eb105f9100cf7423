"""The Text: a work with its people marked, and saying whom some words mean."""

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from notables.people.corrector import Reach
from notables.people.marked_text import Marked
from notables.ranking.review import SURE
from notables.records import Mention
from notables.web.views.common import change, mentions_in, named_work, person_in
from notables.web.workspace import OpenWork

OTHERS_OFFERED = 6

routes = Blueprint("text", __name__, url_prefix="/text")


@routes.get("")
def show() -> ResponseReturnValue:
    work = named_work()
    if page := request.args.get("page"):
        if (sentence := work.text.first_on_page(page)) is None:
            abort(404, f"The text of “{work.name}” has no page {page}.")
        return redirect(url_for(".show", work=work.name, at=sentence, _anchor=f"s{sentence}"))
    number = work.text.part_of(request.args.get("at", 0, type=int))
    return render_template("text.html", work=work, number=number, sure=SURE)


@routes.get("/words")
def words() -> str:
    """The panel for a mention, or for selected words."""
    work = named_work()
    mention, marked = _pointed_at(work)
    return render_template(
        "words.html",
        work=work,
        mention=mention,
        marked=marked,
        others=work.text.could_mean(mention)[:OTHERS_OFFERED],
        heading=work.corrector.heading_over(mention),
    )


@routes.post("/give")
def give() -> Response:
    work = named_work()
    mentions = [marked.mention for marked in mentions_in(work)] or [_pointed_at(work)[0]]
    person = request.form["new"] if "new" in request.form else person_in(work)
    corrections = [each for mention in mentions for each in work.corrector.give(mention, person, _reach())]
    name = person if isinstance(person, str) else person.name
    return change(f"“{mentions[0].name}” means {name}{_where()}.", corrections)


@routes.post("/mark")
def mark() -> Response:
    work = named_work()
    mention, _ = _pointed_at(work)
    return change(f"“{mention.name}” is a person{_where()}.", work.corrector.mark(mention, _reach()))


@routes.post("/unmark")
def unmark() -> Response:
    work = named_work()
    mentions = [marked.mention for marked in mentions_in(work)] or abort(400, "Choose a mention.")
    corrections = [each for mention in mentions for each in work.corrector.unmark(mention, _reach())]
    return change(f"“{mentions[0].name}” is no person{_where()}.", corrections)


def _pointed_at(work: OpenWork) -> tuple[Mention, Marked | None]:
    """The request's mention, or its ``words`` in or after a ``sentence``, which may turn out to be a mention."""
    if found := mentions_in(work):
        return found[0].mention, found[0]
    sentence, near = (request.values.get(name, 0, type=int) for name in ("sentence", "near"))
    mention = work.corrector.find_words(request.values.get("words", ""), sentence, near)
    marked = work.text.mention_at(mention.sentence, mention.start)
    return (marked.mention, marked) if marked and marked.mention.end == mention.end else (mention, None)


def _reach() -> Reach:
    reach = request.form.get("reach", Reach.MENTION)
    return Reach(reach) if reach in list(Reach) else abort(400, "Say how far the correction reaches.")


def _where() -> str:
    return {Reach.MENTION: " here", Reach.SECTION: " under this heading", Reach.WORK: " throughout the work"}[_reach()]
