"use strict";

/**
 * Draws a person with their neighbours on either side, in place of what `container` holds. It needs network.css.
 *
 * The captions are ordinary links in two columns, so they keep the page's size of type and cannot overprint, and
 * the keyboard reaches them. Only the lines are computed, again whenever the container changes size.
 *
 * `centre` is the person's name. A neighbour is { caption, href, note, weight, colour }, and needs only a caption:
 * `note` follows it in brackets, a greater `weight` makes the line thicker, and `colour` is any CSS colour.
 * The left column has the first `onTheLeft` neighbours. Returns the neighbours' elements, in order.
 */
function drawNetwork(container, centre, neighbours, onTheLeft = Math.floor(neighbours.length / 2)) {
  const SVG = "http://www.w3.org/2000/svg";
  const THICKEST = 7;

  function part(tag, name, ...children) {
    const made = Object.assign(document.createElement(tag), { className: `network-${name}` });
    made.append(...children);
    return made;
  }

  function spot({ caption, href, note, colour }) {
    const words = part("span", "words", caption, ...(note ? [" ", part("small", "note", `(${note})`)] : []));
    const made = part(href ? "a" : "span", "spot", part("span", "dot"), words);
    if (href) made.href = href;
    if (colour) made.style.setProperty("--network-colour", colour);
    return made;
  }

  function column(side, members) {
    // The ends of a column lean towards the centre, so that the two make a ring.
    members.forEach((member, place) => {
      const fromMiddle = (2 * place + 1) / members.length - 1;
      member.style.setProperty("--network-lean", (fromMiddle ** 2).toFixed(3));
    });
    return part("div", side, ...members);
  }

  const heaviest = Math.max(THICKEST, ...neighbours.map(({ weight }) => weight ?? 1));
  const lines = neighbours.map(({ weight = 1, colour }) => {
    const line = document.createElementNS(SVG, "path");
    line.setAttribute("stroke-width", 1 + ((THICKEST - 1) * (weight - 1)) / (heaviest - 1));
    if (colour) line.style.setProperty("--network-colour", colour);
    return line;
  });
  const canvas = document.createElementNS(SVG, "svg");
  canvas.setAttribute("aria-hidden", "true");
  canvas.setAttribute("preserveAspectRatio", "none");
  canvas.append(...lines);

  const spots = neighbours.map(spot);
  const hub = part("strong", "centre", centre);
  const columns = [column("left", spots.slice(0, onTheLeft)), column("right", spots.slice(onTheLeft))];
  const frame = part("div", "frame", canvas, hub, ...columns);
  container.replaceChildren(part("div", "room", frame));

  function drawLines() {
    const whole = frame.getBoundingClientRect();
    const middle = (element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return [x + width / 2 - whole.x, y + height / 2 - whole.y];
    };
    const [hubX, hubY] = middle(hub);
    const ends = spots.map((each) => middle(each.firstChild));
    canvas.setAttribute("viewBox", `0 0 ${whole.width} ${whole.height}`);
    ends.forEach(([x, y], place) => lines[place].setAttribute("d", `M${hubX} ${hubY} Q${hubX} ${y} ${x} ${y}`));
  }
  new ResizeObserver(drawLines).observe(frame);
  matchMedia("print").addEventListener("change", drawLines);
  return spots;
}
