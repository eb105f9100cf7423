// A box in which a name is typed, above buttons for the people who fit it.
const PAUSE_IN_TYPING = 150;
let offered = Promise.resolve();

async function offer(picker, box) {
  const typed = box.value;
  await new Promise((resolve) => setTimeout(resolve, PAUSE_IN_TYPING));
  if (box.value !== typed) return;
  const buttons = await fragment(picker.dataset.source, { q: typed });
  if (box.value === typed) picker.querySelector(".choices").replaceChildren(buttons);
}

document.addEventListener("input", ({ target }) => {
  const picker = target.closest(".picker");
  if (picker) offered = offer(picker, target).catch((error) => tell({ problems: [error.message] }));
});

// The arrows move among the buttons. Enter in the box goes to the first, and does not send the form.
document.addEventListener("keydown", async (key) => {
  const picker = key.target.closest(".picker");
  const by = { ArrowDown: 1, ArrowUp: -1, Enter: key.target.matches("input") && 1 }[key.key];
  if (!picker || !by) return;
  key.preventDefault();
  await offered;
  const stops = [...picker.querySelectorAll("input, button")];
  stops[stops.indexOf(key.target) + by]?.focus();
});
