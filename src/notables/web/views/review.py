"""The Review: a work's open questions. Their answers go to the routes of the Text and the Person."""

from flask import Blueprint, render_template, request

from notables import review
from notables.web.views.common import named_work, slice_of, workspace

QUESTIONS_ON_A_PAGE = 40

routes = Blueprint("review", __name__)


@routes.get("/review")
def show() -> str:
    work, only = named_work(), request.args.get("only", "")
    questions = workspace().cached(("review", work.name), lambda: review(work.ranking, workspace().corrections()))
    kinds = {
        "": questions,
        "mentions": [question for question in questions if question.mentions],
        "duplicates": [question for question in questions if not question.mentions],
    }
    shown = slice_of(kinds.get(only, questions), QUESTIONS_ON_A_PAGE)
    return render_template("review.html", work=work, kinds=kinds, only=only, questions=shown)
