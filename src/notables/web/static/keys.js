// A key works the control that names it in `data-key`. One in a list counts only while its item is the current one.
const ITEMS = "[data-item], #events > li";
const KEYS = {
  u() {
    find("#undo").elements.change.value = ""; // The last change, even if it is still on its way.
    find("#undo").requestSubmit();
  },
};

function controlFor(key) {
  const controls = document.querySelectorAll(`[data-key="${CSS.escape(key)}"]`);
  return [...controls].find((control) => control.checkVisibility() && !control.closest("[inert]") && (control.closest(ITEMS)?.hasAttribute("aria-current") ?? true));
}

document.addEventListener("keydown", (key) => {
  if (key.ctrlKey || key.metaKey || key.altKey || find("dialog[open]")) return;
  if (key.target.matches("input:not([type=checkbox], [type=file]), select")) {
    if (key.key === "Escape" && !find("#timeline")) (key.target.closest(ITEMS) ?? find("main")).focus({ preventScroll: true });
    return;
  }
  const control = controlFor(key.key);
  if (!control && !KEYS[key.key]) return;
  key.preventDefault();
  if (!control) KEYS[key.key]();
  else if (control.matches("input, select")) control.focus();
  else if (!key.repeat) control.click();
});

// A button with `data-opens` opens that dialog, with the values of its `data-fields`.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-opens]");
  if (!button) return;
  const dialog = document.getElementById(button.dataset.opens);
  for (const [name, value] of Object.entries(JSON.parse(button.dataset.fields ?? "{}"))) {
    dialog.querySelector("form").elements[name].value = value;
  }
  dialog.querySelector(".problem").textContent = "";
  dialog.showModal();
});

for (const tool of document.querySelectorAll("details[name=tool]")) {
  tool.addEventListener("toggle", () => tool.open && tool.querySelector("input:not([type=hidden])")?.focus());
}
for (const part of document.querySelectorAll("details[data-open-when-wide]")) part.open = innerWidth > 1100;
for (const part of document.querySelectorAll("details[data-remembered]")) {
  part.open = JSON.parse(sessionStorage[part.id] ?? part.open);
  part.addEventListener("toggle", () => (sessionStorage[part.id] = part.open));
}
