// The Review: an answer moves on at once, and is sent while the reader looks at the next question.
function setUpReview(list) {
  const open = () => [...list.children].filter((card) => !card.hidden);
  const current = () => list.querySelector(":scope > [aria-current]");

  function mark(card) {
    for (const each of list.children) each.ariaCurrent = each === card ? "true" : null;
  }

  function goTo(card) {
    if (!card) return;
    mark(card);
    card.focus({ preventScroll: true });
    card.scrollIntoView({ block: "center" });
  }

  const step = (by) => goTo(open()[open().indexOf(current()) + by]);

  list.addEventListener("submit", async (submit) => {
    submit.preventDefault();
    const card = submit.target.closest("li");
    // A merge changes the other questions about those two people. Any that remain come back with the next page.
    const merged = "merges" in submit.submitter.dataset ? card.dataset.people.split(" ") : [];
    const answered = open().filter((each) => each === card || merged.some((id) => each.dataset.people.includes(id)));
    const later = open().slice(open().indexOf(card));
    const sent = send(submit.target, submit.submitter);
    for (const each of answered) each.hidden = true;
    goTo(later.find((each) => !each.hidden) ?? open().at(-1));
    try {
      const { next, ...answer } = await sent;
      await new Promise((resolve) => setTimeout(resolve));
      if (open().length || waiting) tell(answer);
      else tellOnNextPage(answer);
    } catch (error) {
      for (const each of answered) each.hidden = false;
      if (current()?.hidden ?? true) goTo(card);
      tell({ problems: [`An answer was not kept, so its question is back. ${error.message}`] });
    }
  });
  list.addEventListener("focusin", ({ target }) => mark(target.closest("[data-item]")));
  Object.assign(KEYS, { j: () => step(1), k: () => step(-1) });
  history.scrollRestoration = "manual";
  mark(open()[0]);
}

if (find("#questions")) setUpReview(find("#questions"));
