// Text goes into the page only through `append`, so markup in a name or a sentence stays text.
function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

function paint(node, person) {
  if (person?.colour == null) delete node.dataset.colour;
  else node.dataset.colour = person.colour;
  return node;
}

// The zoomable axis. `view` is the stretch of the scale that is shown.
class Axis {
  #shown = () => true;
  #current = null;
  #pointers = new Map();
  #dragged = 0;

  constructor(plot, events, onPick) {
    this.plot = plot;
    this.scale = makeScale(events.map((event) => timeOf(event.from)));
    this.ticks = plot.appendChild(element("div", ""));
    const inYear = {};
    for (const { from } of events) inYear[from[0]] = (inYear[from[0]] ?? 0) + 1;
    this.marks = events.map((event) => this.#mark(event, inYear[event.from[0]] > 2, onPick));
    this.whole = this.#around(this.marks);
    this.view = this.whole;
    this.#listen();
    new ResizeObserver(() => this.draw()).observe(plot);
  }

  // Dim the events that fail the test, and put the current one in front and in view.
  show(shown, current) {
    [this.#shown, this.#current] = [shown, current];
    const [from, to] = this.view;
    const place = this.marks.find((mark) => mark.event === current)?.from ?? from;
    if (place < from || place > to) this.#move(place - (to - from) / 2, to - from);
    else this.draw();
  }

  // `share` is the point that stays still, from 0 at the left to 1 at the right. By default it is the current event.
  zoom(factor, share) {
    const [from, to] = this.view;
    const current = this.marks.find((mark) => mark.event === this.#current);
    share ??= current && current.from >= from && current.from <= to ? (current.from - from) / (to - from) : 0.5;
    if (factor > 1 && this.scale.time(to) - this.scale.time(from) < 20 * DAY) return;
    const size = Math.min((to - from) / factor, this.whole[1] - this.whole[0]);
    this.#move(from + share * (to - from - size), size);
  }

  pan(share) {
    const [from, to] = this.view;
    this.#move(from + share * (to - from), to - from);
  }

  reset() {
    this.view = this.whole;
    this.draw();
  }

  draw() {
    const width = this.plot.clientWidth;
    if (!width) return;
    const [from, to] = this.view;
    const x = (place) => ((place - from) / (to - from)) * width;
    const percent = (pixels) => `${(100 * pixels) / width}%`;
    const gap = (width < 600 ? 4.5 : 5.5) * parseFloat(getComputedStyle(this.plot).fontSize);
    const timeAt = (pixel) => this.scale.time(from + (pixel / width) * (to - from));
    this.ticks.replaceChildren();
    for (const { at, label } of ticks(width, gap, (time) => x(this.scale.place(time)), timeAt)) {
      this.ticks.appendChild(element("div", "tick", element("span", "", label))).style.left = percent(at);
    }
    for (const mark of this.marks) mark.flagWidth = mark.flag.offsetWidth;
    const lanes = Array.from({ length: getComputedStyle(this.plot).getPropertyValue("--lanes") || 5 }, () => []);
    for (const mark of this.marks.toSorted((a, b) => b.event.score - a.event.score)) {
      const at = x(mark.from);
      const shown = this.#shown(mark.event);
      const leftward = at + mark.flagWidth > width;
      const left = leftward ? at - mark.flagWidth : at;
      const right = left + mark.flagWidth + 6;
      const free = (lane) => lane.every(([start, end]) => right <= start || left >= end);
      const row = shown && left >= 0 && at <= width ? lanes.findIndex(free) : -1;
      lanes[row]?.push([left, right]);
      mark.node.style.left = percent(at);
      mark.node.style.setProperty("--row", Math.max(row, 0));
      mark.range.style.width = `${x(mark.to) - at}px`;
      const states = { bare: row < 0, leftward: leftward && at <= width, dim: !shown, current: mark.event === this.#current };
      for (const [name, on] of Object.entries(states)) mark.node.classList.toggle(name, on);
    }
  }

  // A flag gives days and months only where the years alone would not tell the events apart.
  #mark(event, busyYear, onPick) {
    const date = event.from[1] ? dateName(event.from.slice(0, busyYear ? 3 : 1)) : event.date;
    const flag = element("div", "flag", element("b", "", date), event.caption);
    const range = element("div", "range");
    const node = paint(element("div", "mark", range, element("div", "stem"), element("div", "dot"), flag), event.leader);
    node.addEventListener("click", () => this.#dragged < 5 && onPick(event));
    this.plot.append(node);
    const [from, to] = [event.from, event.to].map((date) => this.scale.place(timeOf(date)));
    return { event, node, flag, range, from, to };
  }

  #around(marks) {
    const from = Math.min(...marks.map((mark) => mark.from));
    const to = Math.max(...marks.map((mark) => mark.to));
    const margin = (to - from) * 0.04 || 1;
    return [from - margin, to + margin];
  }

  #move(from, size) {
    from = Math.max(this.whole[0], Math.min(from, this.whole[1] - size));
    this.view = [from, from + size];
    this.draw();
  }

  // The wheel and two fingers zoom; dragging and a sideways wheel pan.
  #listen() {
    const plot = this.plot;
    const share = (clientX) => (clientX - plot.getBoundingClientRect().left) / plot.clientWidth;
    const onWheel = (wheel) => {
      wheel.preventDefault();
      if (Math.abs(wheel.deltaX) > Math.abs(wheel.deltaY)) this.pan(wheel.deltaX / plot.clientWidth);
      else this.zoom(Math.exp(-wheel.deltaY / 300), share(wheel.clientX));
    };
    plot.addEventListener("wheel", onWheel, { passive: false });
    plot.addEventListener("pointerdown", (pointer) => {
      this.#pointers.set(pointer.pointerId, pointer.clientX);
      this.#dragged = 0;
    });
    addEventListener("pointermove", ({ pointerId, clientX }) => {
      const before = this.#pointers.get(pointerId);
      if (before === undefined) return;
      const other = [...this.#pointers].find(([id]) => id !== pointerId)?.[1];
      this.#pointers.set(pointerId, clientX);
      this.#dragged += Math.abs(clientX - before);
      if (other === undefined) this.pan((before - clientX) / plot.clientWidth);
      else this.zoom((Math.abs(clientX - other) + 20) / (Math.abs(before - other) + 20), share(other));
    });
    for (const end of ["pointerup", "pointercancel"]) {
      addEventListener(end, (pointer) => this.#pointers.delete(pointer.pointerId));
    }
  }
}
