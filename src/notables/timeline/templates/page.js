const find = (selector) => document.querySelector(selector);
const searchable = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

const { events, people, places, sentences } = JSON.parse(find("#data").textContent);
const state = { person: null, words: [], current: null };

people.forEach((person, number) => {
  person.node = find("#people").children[number];
  person.text = searchable([person.name, ...person.variants].join(" "));
});
events.forEach((event, number) => {
  event.node = find("#events").children[number];
  event.leader = people[event.people[0]];
  event.caption = event.title;
  event.text = [searchable(event.node.textContent), ...event.people.map((person) => people[person].text)].join(" ");
  event.node.addEventListener("click", (click) => click.target.closest("a") || goTo(event));
});

const axis = events.length ? new Axis(find("#plot"), events, goTo) : null;
const matches = (item) => state.words.every((word) => item.text.includes(word));
const isShown = (event) => matches(event) && (state.person === null || event.people.includes(state.person));

function update() {
  const shown = events.filter(isShown);
  if (!shown.includes(state.current)) state.current = null;
  for (const event of events) {
    event.node.hidden = !isShown(event);
    event.node.ariaCurrent = event === state.current ? "true" : null;
  }
  people.forEach((person, number) => {
    person.node.hidden = !matches(person);
    person.node.firstElementChild.ariaPressed = number === state.person;
  });
  for (const link of document.querySelectorAll("main a")) {
    link.classList.toggle("chosen", Number(link.dataset.person) === state.person);
  }
  find("#nobody").hidden = people.some(matches);
  if (!axis) return;
  const filtered = state.person !== null || state.words.length > 0;
  find("#status").textContent = filtered ? `${shown.length} of ${events.length} events` : "";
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

function step(by) {
  const shown = events.filter(isShown);
  goTo(state.current ? shown[shown.indexOf(state.current) + by] : shown.at(by > 0 ? 0 : -1));
}

function showTab(name) {
  document.body.dataset.tab = name;
  for (const tab of document.querySelectorAll(".tabs button")) tab.ariaPressed = tab.dataset.tab === name;
}

// Show one person's events and mentions, or everyone's again for null. A search gives way to the choice.
function choose(number) {
  const person = people[number];
  Object.assign(state, { person: number, words: [], current: null });
  find("#search").value = "";
  find("#chosen").hidden = find("#mentions").hidden = !person;
  if (person) {
    paint(find("#chosen"), person);
    find("#chosen h2").textContent = person.name;
    find("#chosen .about").replaceWith(person.node.querySelector(".about").cloneNode(true));
    showMentions(number);
    showTab("events");
  }
  update();
  find("main").scrollTop = 0;
  person?.node.scrollIntoView({ block: "nearest" });
}

function showMentions(number) {
  const list = find("#mentions");
  list.replaceChildren(element("h2", "", `Mentions in the text: ${people[number].mentions}`));
  let lastPlace = null;
  for (const [place, pieces] of sentences) {
    if (!pieces.some(([, person]) => person === number)) continue;
    if (place !== lastPlace) list.append(element("h3", "", places[place]));
    list.append(element("p", "text", ...pieces.map(([text, person]) => (person === null ? text : link(text, person)))));
    lastPlace = place;
  }
}

function link(text, number) {
  const node = paint(element("a", "", text), people[number]);
  Object.assign(node, { href: `#${people[number].node.id}`, title: people[number].name }).dataset.person = number;
  return node;
}

document.addEventListener("click", (click) => {
  const target = click.target.closest("[data-person]");
  if (!target) return;
  click.preventDefault();
  const number = Number(target.dataset.person);
  choose(target.ariaPressed === "true" ? null : number);
});
for (const tab of document.querySelectorAll(".tabs button")) tab.addEventListener("click", () => showTab(tab.dataset.tab));
find("#everyone").addEventListener("click", () => choose(null));
find("#zoom-in").addEventListener("click", () => axis.zoom(2));
find("#zoom-out").addEventListener("click", () => axis.zoom(1 / 2));
find("#zoom-all").addEventListener("click", () => axis.reset());
find("#search").addEventListener("input", ({ target }) => {
  state.words = searchable(target.value).split(/\s+/).filter(Boolean);
  update();
});
find("#scale-note").hidden = !axis?.scale.uneven;
matchMedia("print").addEventListener("change", () => axis?.draw());

const KEYS = {
  ArrowRight: (key) => (key.shiftKey ? axis?.pan(1 / 4) : step(1)),
  ArrowLeft: (key) => (key.shiftKey ? axis?.pan(-1 / 4) : step(-1)),
  "+": () => axis?.zoom(2),
  "=": () => axis?.zoom(2),
  "-": () => axis?.zoom(1 / 2),
  0: () => axis?.reset(),
  "/": () => find("#search").focus(),
  Escape: () => (find("#search").blur(), choose(null)),
};
document.addEventListener("keydown", (key) => {
  const typing = key.target === find("#search") && key.key !== "Escape";
  const action = typing ? key.key === "Enter" && (() => step(1)) : KEYS[key.key];
  if (!action || key.ctrlKey || key.metaKey || key.altKey) return;
  key.preventDefault();
  action(key);
});
