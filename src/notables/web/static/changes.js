// Sending changes to the server, one at a time, and telling the reader what came of them.
const UNREACHABLE = "The workbench does not answer. Is `notables serve` still running?";
let queue = Promise.resolve();
let waiting = 0;

// A message at the foot of the page. One about a `change` offers to undo it.
function tell({ said, notices = [], problems = [], change }) {
  const lines = [said, ...notices].filter(Boolean).map((line) => element("p", "", line));
  find("#message [role=status]").replaceChildren(...lines, ...problems.map((line) => element("p", "problem", line)));
  find("#undo").hidden = !change;
  find("#undo").elements.change.value = change ?? "";
  find("#message").hidden = false;
}

// Show the page afresh, or another one, and then the message.
function tellOnNextPage(answer) {
  sessionStorage.message = JSON.stringify(answer);
  // Undoing a change that led to another page leads back.
  if (answer.next) sessionStorage[`before ${answer.change}`] = location.href;
  const next = answer.next ?? sessionStorage[`before ${answer.undone}`];
  sessionStorage.removeItem(`before ${answer.undone}`);
  if (next && new URL(next, location).href !== location.href.split("#")[0]) location.assign(next);
  else location.reload();
}

// The server's response, or an error with its plain message.
async function ask(address, options) {
  const response = await fetch(address, { headers: { Accept: "application/json" }, ...options }).catch(() => {
    throw new Error(UNREACHABLE);
  });
  if (!response.ok) throw new Error((await response.json().catch(() => ({}))).problem ?? response.statusText);
  return response;
}

// Markup that one of the server's templates made, with users' text escaped.
async function fragment(address, fields) {
  const url = new URL(address, location);
  for (const [name, value] of Object.entries(fields)) url.searchParams.set(name, value);
  return document.createRange().createContextualFragment(await (await ask(url)).text());
}

// Post a form, after those that were sent before it.
function send(form, button) {
  const address = button?.getAttribute("formaction") ?? form.getAttribute("action");
  const body = new URLSearchParams(new FormData(form, button));
  document.body.ariaBusy = ++waiting > 0;
  const answer = queue.then(async () => (await ask(address, { method: "POST", body })).json());
  queue = answer.catch(() => {}).then(() => (document.body.ariaBusy = --waiting > 0));
  return answer;
}

// After a failure the page stays as it is, with whatever was typed.
document.addEventListener("submit", async (submit) => {
  const [form, button] = [submit.target, submit.submitter];
  if (submit.defaultPrevented || form.getAttribute("method") !== "post" || button?.formMethod === "dialog") return;
  submit.preventDefault();
  if (form.ariaBusy === "true") return;
  form.ariaBusy = true;
  try {
    const answer = await send(form, button);
    await queue;
    tellOnNextPage(answer);
  } catch (error) {
    form.ariaBusy = false;
    if (form.closest("dialog")) form.querySelector(".problem").textContent = error.message;
    else tell({ problems: [error.message] });
  }
});

addEventListener("beforeunload", (unload) => waiting > 1 && unload.preventDefault());
find("#dismiss").addEventListener("click", () => (find("#message").hidden = true));
if (sessionStorage.message) tell(JSON.parse(sessionStorage.message));
sessionStorage.removeItem("message");
