// A title in at most so many letters, cut after a whole word.
function shortened(title, letters) {
  return title.length <= letters ? title : `${title.slice(0, letters).replace(/[\s,;:]+\S*$/, "")}…`;
}

// The zoomable axis. `view` is the stretch of the scale that is shown.
// `onPick` hears of a click on an event, and `onMove` of a zoom or a pan, with the events that are then in view.
class Axis {
  #shown = () => true;
  #current = null;
  #pointers = new Map();
  #dragged = 0;

  constructor(plot, events, onPick, onMove) {
    Object.assign(this, { plot, onMove });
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
    if (place < from || place > to) this.setView(place - (to - from) / 2, to - from);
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
    this.#move(this.whole[0], this.whole[1] - this.whole[0]);
  }

  setView(from, size) {
    size = Math.min(size, this.whole[1] - this.whole[0]);
    from = Math.max(this.whole[0], Math.min(from, this.whole[1] - size));
    this.view = [from, from + size];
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
    const letters = (mark) => Math.floor(mark.event === this.#current ? width / (gap / 8) - 18 : Math.min(44, width / 20));
    for (const mark of this.marks) mark.flag.lastChild.data = shortened(mark.event.title, letters(mark));
    for (const mark of this.marks) mark.flagWidth = mark.flag.offsetWidth;
    const lanes = Array.from({ length: getComputedStyle(this.plot).getPropertyValue("--lanes") || 5 }, () => []);
    const weight = (mark) => (mark.event === this.#current ? Number.MAX_VALUE : mark.event.score);
    for (const mark of this.marks.toSorted((a, b) => weight(b) - weight(a))) {
      const at = x(mark.from);
      const shown = this.#shown(mark.event);
      const leftward = at + mark.flagWidth > width && at > width / 2;
      const left = Math.max(0, Math.min(leftward ? at - mark.flagWidth + 1 : at, width - mark.flagWidth));
      const right = left + mark.flagWidth + 6;
      const free = (lane) => lane.every(([start, end]) => right <= start || left >= end);
      const inView = at >= 0 && at <= width;
      const row = shown && inView ? lanes.findIndex(free) : -1;
      lanes[row]?.push([left, right]);
      mark.node.style.setProperty("--shift", `${left - at}px`);
      mark.node.style.left = percent(at);
      mark.node.style.setProperty("--row", Math.max(row, 0));
      mark.range.style.width = `${x(mark.to) - at}px`;
      const states = { bare: row < 0, leftward, dim: !shown, current: mark.event === this.#current };
      for (const [name, on] of Object.entries(states)) mark.node.classList.toggle(name, on);
    }
  }

  // A flag gives days and months only where the years alone would not tell the events apart.
  #mark(event, busyYear, onPick) {
    const date = event.from[1] ? dateName(event.from.slice(0, busyYear ? 3 : 1)) : event.date;
    const flag = element("div", "flag", element("b", "", date), event.title);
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
    const before = this.view;
    this.setView(from, size);
    if (this.view.every((end, at) => end === before[at])) return;
    const later = this.marks.filter((mark) => mark.from >= this.view[0] && this.#shown(mark.event));
    const inView = later.filter((mark) => mark.from <= this.view[1]);
    this.onMove((inView.length ? inView : later.slice(0, 1)).map((mark) => mark.event));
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
