const { events, people, places, sentences, letters } = JSON.parse(find("#data").textContent);
// `everyone` is where the reader was before they chose a person.
const state = { person: null, matches: () => true, current: null, everyone: null };

people.forEach((person, number) => {
  person.node = find("#people").children[number];
  person.text = person.forms.join(" | ");
});
events.forEach((event, number) => {
  event.node = find("#events").children[number];
  event.leader = people[event.people[0]];
  const parts = [...event.node.querySelectorAll(".date, .title, .text, .place")].map((part) => part.textContent);
  event.text = [...parts.map((part) => folded(part, letters)), ...event.people.map((at) => people[at].text)].join(" | ");
  event.node.addEventListener("click", (click) => click.target.closest("a, button, form") || goTo(event));
});

const axis = events.length ? new Axis(find("#plot"), events, goTo, follow) : null;
const isShown = (event) => state.matches(event) && (state.person === null || event.people.includes(state.person));
// On a small screen the whole page may scroll, and not the list.
const scroller = () => (document.body.offsetHeight > innerHeight + 1 ? document.scrollingElement : find("main"));

function update() {
  const typed = find("#search").value.trim();
  state.matches = searchFor(typed, [...people, ...events], letters);
  const shown = events.filter(isShown);
  if (!shown.includes(state.current)) state.current = null;
  for (const event of events) {
    event.node.hidden = !isShown(event);
    event.node.ariaCurrent = event === state.current ? "true" : null;
  }
  // A search that fits nobody's name, such as a century, shows the people of its events.
  const found = people.some(state.matches) ? null : new Set(shown.flatMap((event) => event.people));
  people.forEach((person, number) => {
    person.node.hidden = found ? !found.has(number) : !state.matches(person);
    person.node.firstElementChild.ariaPressed = number === state.person;
  });
  for (const link of document.querySelectorAll("main a[data-person]")) {
    link.classList.toggle("chosen", Number(link.dataset.person) === state.person);
  }
  find("#nobody").hidden = people.some((person) => !person.node.hidden);
  if (!axis) return;
  find("#status").textContent = state.person !== null || typed ? `${shown.length} of ${events.length} events` : "";
  axis.show(isShown, state.current);
}

function goTo(event) {
  if (!event) return;
  state.current = event;
  showTab("events");
  update();
  event.node.focus({ preventScroll: true });
  event.node.scrollIntoView({ block: "nearest" });
}

// Without a current event, the first step is to the first one on the screen.
function step(by) {
  const shown = events.filter(isShown);
  const top = find("main").getBoundingClientRect().top;
  const first = shown.find((event) => event.node.getBoundingClientRect().top >= top - 1);
  goTo(state.current ? shown[shown.indexOf(state.current) + by] : by > 0 ? (first ?? shown[0]) : shown.at(-1));
}

// Bring the list to the events that the axis now shows.
function follow(inView) {
  if (inView.includes(state.current)) return state.current.node.scrollIntoView({ block: "nearest" });
  state.current = null;
  update();
  if (scroller() === find("main")) inView[0]?.node.scrollIntoView({ block: "start" });
}

function showTab(name) {
  find("#timeline").dataset.tab = name;
  for (const tab of document.querySelectorAll(".tabs button")) tab.ariaPressed = tab.dataset.tab === name;
}

// Where the reader is. Each entry of the browser's history keeps one, and its address has the person.
function place() {
  const { person, current, everyone } = state;
  const [search, tab, top] = [find("#search").value, find("#timeline").dataset.tab, scroller().scrollTop];
  return { search, tab, top, current: current?.id, view: axis?.view, everyone: person === null ? null : everyone };
}

function remember() {
  if (state.person === personInAddress()) history.replaceState(place(), "");
}

function personInAddress() {
  const number = Number(location.hash.match(/^#person-(\d+)$/)?.[1]) - 1;
  return people[number] ? number : null;
}

// Show what the address and the entry of the history say.
function restore() {
  const { search = "", tab = "events", top = 0, current, view, everyone = state.everyone } = history.state ?? {};
  const person = people[personInAddress()];
  Object.assign(state, { person: personInAddress(), current: events.find(({ id }) => id === current) ?? null, everyone });
  find("#search").value = search;
  find("#chosen").hidden = find("#mentions").hidden = !person;
  if (person) {
    paint(find("#chosen"), person);
    find("#chosen h2").textContent = person.name;
    find("#chosen .about").replaceWith(person.node.querySelector(".about").cloneNode(true));
    showMentions(state.person);
  }
  showTab(tab);
  if (view) axis?.setView(view[0], view[1] - view[0]);
  update();
  person?.node.scrollIntoView({ block: "nearest" });
  scroller().scrollTop = top;
}

// Show one person's events and mentions or, for null, everyone's again, at the place where they were left.
function choose(number) {
  if (number === state.person) return;
  remember();
  const everyone = state.person === null ? place() : state.everyone;
  const address = number === null ? location.href.split("#")[0] : `#${people[number].node.id}`;
  history.pushState(number === null ? everyone : { everyone }, "", address);
  restore();
  if (!document.activeElement.closest("aside, main")?.checkVisibility()) find("main").focus({ preventScroll: true });
}

function showMentions(number) {
  const list = find("#mentions");
  list.replaceChildren(element("h2", "", `Mentions in the text: ${people[number].mentions}`));
  let lastSection = null;
  for (const [section, pieces, page] of sentences) {
    if (!pieces.some(([, person]) => person === number)) continue;
    if (section !== lastSection) list.append(element("h3", "", places[section]));
    const words = pieces.map(([text, person]) => (person === null ? text : link(text, person)));
    list.append(element("p", "text", ...words, ...(page ? [" ", element("span", "page", `p. ${page}`)] : [])));
    lastSection = section;
  }
}

function link(text, number) {
  const node = paint(element("a", "", text), people[number]);
  Object.assign(node, { href: `#${people[number].node.id}`, title: people[number].name }).dataset.person = number;
  return node;
}

// Escape goes back to everyone, and from there it clears the search.
function clear() {
  if (document.activeElement === find("#search") || state.person === null) {
    find("#search").value = "";
    update();
    find("main").focus({ preventScroll: true });
  } else choose(null);
}

document.addEventListener("click", (click) => {
  const target = click.target.closest("[data-person]");
  if (!target || click.ctrlKey || click.metaKey) return;
  click.preventDefault();
  choose(target.ariaPressed === "true" ? null : Number(target.dataset.person));
});
for (const tab of document.querySelectorAll(".tabs button")) tab.addEventListener("click", () => showTab(tab.dataset.tab));
find("#to-people").addEventListener("click", () => {
  showTab("people");
  find("#people > :not([hidden]) button")?.focus();
});
find("#everyone").addEventListener("click", () => choose(null));
find("#zoom-in").addEventListener("click", () => axis.zoom(2));
find("#zoom-out").addEventListener("click", () => axis.zoom(1 / 2));
find("#zoom-all").addEventListener("click", () => axis.reset());
find("#search").addEventListener("input", update);
find("#scale-note").hidden = !axis?.scale.uneven;
matchMedia("print").addEventListener("change", () => axis?.draw());

// These scroll the list, unless the focus is in one of the two panes, where the browser does it.
const SCROLLS = {
  PageDown: () => 0.9 * scroller().clientHeight,
  PageUp: () => -0.9 * scroller().clientHeight,
  ArrowDown: () => 40,
  ArrowUp: () => -40,
  End: () => scroller().scrollHeight,
  Home: () => -scroller().scrollHeight,
};
const KEYS = {
  ArrowRight: (key) => (key.shiftKey ? axis?.pan(1 / 4) : step(1)),
  ArrowLeft: (key) => (key.shiftKey ? axis?.pan(-1 / 4) : step(-1)),
  "+": () => axis?.zoom(2),
  "=": () => axis?.zoom(2),
  "-": () => axis?.zoom(1 / 2),
  0: () => axis?.reset(),
  "/": () => find("#search").focus(),
  Escape: clear,
};
const KEYS_IN_SEARCH = { Enter: () => step(1), Escape: clear };

function actionOf({ key, target }) {
  const scroll = SCROLLS[key] && (() => scroller().scrollBy(0, SCROLLS[key]()));
  if (target === find("#search")) return key.startsWith("Page") ? scroll : KEYS_IN_SEARCH[key];
  if (target.closest("input, select, dialog")) return null;
  return KEYS[key] ?? (target.closest("main, aside") ? null : scroll);
}

document.addEventListener("keydown", (key) => {
  const action = actionOf(key);
  if (!action || key.ctrlKey || key.metaKey || key.altKey) return;
  key.preventDefault();
  action(key);
});

let pause;
for (const change of ["scroll", "input", "keyup", "pointerup", "wheel"]) {
  addEventListener(change, () => (clearTimeout(pause), (pause = setTimeout(remember, 200))), { capture: true, passive: true });
}
addEventListener("beforeunload", remember);
addEventListener("popstate", restore);
history.scrollRestoration = "manual";
restore();
