"use strict";

const { spots, lines, colours } = JSON.parse(document.getElementById("data").textContent);

const KINDS = {
  NameSet: "Person in a topic", Topic: "Topic", Name: "Variant", Entity: "Known person", Form: "Known name", Type: "Type",
};
// What the other end is, seen from an edge's start and from its end.
const ROLES = {
  HAS_SET: ["People", "Topic"],
  REFERS_TO: ["Known as", "In the topics"],
  MEMBER_OF: ["Variant of", "Variants"],
  APPEARS_WITH: ["Appears with", "Appears with"],
  IS_A: ["Types", "Members"],
  KNOWN_AS: ["Known names", "Name of"],
};
const FACTS = {
  variants: "Called", rank: "Rank", score: "Score", selected: "Selected", mentions: "Mentions", reasons: "Why",
  description: "Description", born: "Born", died: "Died", wikidata: "Wikidata",
};
const LONGEST_CAPTION = 48;
const ROOM_FOR_A_SPOT = innerWidth < 600 ? 11000 : 20000;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const size = (spot) => (spot.asked ? 40 : { NameSet: 22, Topic: 30, Entity: 30 }[spot.label] ?? 14);
const cut = (text) => (text.length > LONGEST_CAPTION ? `${text.slice(0, LONGEST_CAPTION)}…` : text);
const inFull = (spot) => (spot.label === "NameSet" ? `${spot.caption} (${spot.properties.topic})` : spot.caption);

// The layout draws random numbers. With these, the page looks the same each time that it is opened.
let seed = 1;
Math.random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;

const network = cytoscape({
  container: document.getElementById("drawing"),
  elements: [
    ...spots.map((spot) => ({
      data: { id: spot.key, spot, caption: cut(spot.caption), colour: colours[spot.label], size: size(spot) },
      classes: spot.asked ? "asked" : "",
    })),
    ...lines.map((line) => ({
      data: { source: line.source, target: line.target, line, width: Math.min(6, line.properties.sentences ?? 1) },
      classes: line.type,
    })),
  ],
  style: [
    {
      selector: "node",
      style: {
        label: "data(caption)", "background-color": "data(colour)", width: "data(size)", height: "data(size)",
        "font-family": "Segoe UI, Roboto, Liberation Sans, sans-serif", "font-size": 13, color: "#1b1f24", "text-valign": "bottom",
        "text-margin-y": 3, "text-wrap": "wrap", "text-max-width": 105,
        "text-outline-color": "#fbfaf7", "text-outline-width": 2,
      },
    },
    { selector: ".asked", style: { "font-size": 16, "font-weight": "bold", "text-max-width": 150 } },
    { selector: "edge", style: { width: "data(width)", "line-color": "#c5c9ce" } },
    { selector: ".APPEARS_WITH", style: { "line-color": "#e8b4a9" } },
    { selector: ".REFERS_TO", style: { "line-color": colours.Entity, width: 3 } },
    { selector: ".chosen", style: { "border-width": 3, "border-color": "#1b1f24" } },
    { selector: ".faint", style: { opacity: 0.25 } },
    { selector: ".hidden", style: { display: "none" } },
  ],
  layout: { name: "circle" },
  minZoom: 0.1,
  maxZoom: 1.5,
  autounselectify: true,
});
network.layout({
  name: "cose", animate: false, nodeDimensionsIncludeLabels: true, idealEdgeLength: 70, nodeRepulsion: 400000,
  nodeOverlap: 20, gravity: 1, componentSpacing: 80,
}).run();
fillWindow();

// The layout is roomy and of any shape. Give it the window's, so that captions are as large as they can be.
function fillWindow() {
  const { x1, y1, w, h } = network.nodes().boundingBox({ includeLabels: false });
  const [width, height] = [network.width(), network.height()];
  const scale = Math.sqrt((spots.length * ROOM_FOR_A_SPOT) / (width * height));
  network.nodes().positions((node) => ({
    x: ((node.position("x") - x1) / w) * width * scale, y: ((node.position("y") - y1) / h) * height * scale,
  }));
  network.fit(25);
}

function fact(value) {
  if (Array.isArray(value)) return value.join("; ");
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (value < 0) return `${-value} BC`;
  return typeof value === "number" && !Number.isInteger(value) ? value.toFixed(3) : String(value);
}

function neighbourItem(edge, other) {
  const { type, properties } = edge.data("line");
  const spot = other.data("spot");
  const link = element("button", { type: "button" }, type === "REFERS_TO" ? inFull(spot) : spot.caption);
  link.onclick = () => {
    choose(other);
    chooser.focus();
  };
  if (!properties.sentences) return element("li", {}, link);
  const count = properties.sentences === 1 ? " in 1 sentence" : ` in ${properties.sentences} sentences`;
  return element("li", {}, link, count, element("small", {}, properties.example));
}

function describe(node) {
  const spot = node.data("spot");
  const groups = new Map();
  node.connectedEdges().forEach((edge) => {
    const outgoing = edge.source().same(node);
    const role = ROLES[edge.data("line").type][outgoing ? 0 : 1];
    groups.set(role, [...(groups.get(role) ?? []), neighbourItem(edge, outgoing ? edge.target() : edge.source())]);
  });
  const facts = Object.keys(FACTS).filter((name) => name in spot.properties).flatMap((name) => [
    element("dt", {}, FACTS[name]), element("dd", {}, fact(spot.properties[name])),
  ]);
  document.getElementById("details").replaceChildren(
    element("h2", {}, spot.caption),
    element("p", { className: "kind" }, KINDS[spot.label]),
    element("dl", {}, ...facts),
    ...[...groups].flatMap(([role, items]) => [element("h3", {}, role), element("ul", {}, ...items)]),
  );
  chooser.value = node.id();
  network.nodes().removeClass("chosen");
  node.addClass("chosen");
}

function choose(node) {
  describe(node);
  network.elements().addClass("faint");
  node.closedNeighborhood().removeClass("faint");
}

const chooser = document.getElementById("chooser");
for (const [label, kind] of Object.entries(KINDS)) {
  const nodes = network.nodes().filter((node) => node.data("spot").label === label);
  if (nodes.empty()) continue;
  const options = nodes.map((node) => new Option(inFull(node.data("spot")), node.id()));
  chooser.append(element("optgroup", { label: kind }, ...options));
  const box = element("input", { type: "checkbox", checked: true });
  box.style.accentColor = colours[label];
  box.onchange = () => nodes.toggleClass("hidden", !box.checked);
  document.getElementById("legend").append(element("label", {}, box, ` ${kind} (${nodes.length})`));
}
chooser.onchange = () => choose(network.getElementById(chooser.value));
network.on("tap", (event) => {
  if (event.target !== network && event.target.isNode()) choose(event.target);
  else network.elements().removeClass("faint");
});
document.getElementById("fit").onclick = () => {
  network.elements().removeClass("faint");
  network.fit(network.elements(":visible"), 25);
};
network.on("resize", () => network.fit(network.elements(":visible"), 25));
addEventListener("beforeprint", () => {
  document.getElementById("printed").src = network.png({ full: true, scale: 2 });
});
describe(network.nodes(".asked").first());
