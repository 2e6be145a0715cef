// The search as a tree of nodes and edges. Only what is in view is drawn.
/* global byId, shape, calls, entries, steps, pathTo, hasEnded, grouped, counted */
/* exported Tree */

class Tree {
  static LEVEL = 64;
  static RADIUS = 11;
  static LETTER = 7.3;
  static MARGIN = 44;
  // With more nodes in view, or at a smaller scale, nodes are drawn as dots in a few SVG paths, which is much faster.
  static MOST_DETAILED = 500;
  static LEAST_DETAILED_SCALE = 0.4;
  // If the tree would need a smaller scale to fit, the view scrolls to follow the current call instead.
  static LEAST_FITTING_SCALE = 0.8;
  static MOST_UNFOLDED = 48;

  constructor(goTo) {
    this.svg = byId("tree");
    this.goTo = goTo;
    // The calls that the user has opened or folded.
    this.toggled = new Set();
    this.hasOneSolution = calls.filter((call) => call.mark === "solution").length === 1;
    this.view = { x: 0, y: Tree.MARGIN, scale: 1 };
    this.isMoved = false;
    byId("fold").checked = calls.length > Tree.MOST_UNFOLDED;
    byId("fold").onchange = () => {
      this.toggled.clear();
      this.isMoved = false;
      this.show(this.position);
    };
    byId("zoom-in").onclick = () => this.zoom(1.4);
    byId("zoom-out").onclick = () => this.zoom(1 / 1.4);
    byId("fit").onclick = () => {
      this.fit(0);
      this.isMoved = this.view.scale < Tree.LEAST_FITTING_SCALE;
      this.draw();
    };
    this.listen();
    new ResizeObserver(() => this.show(this.position)).observe(this.svg.parentNode);
  }

  show(position) {
    this.position = position;
    const { width, height } = this.svg.getBoundingClientRect();
    if (position === undefined || width === 0) return;
    Object.assign(this, { width, height, path: pathTo(position), current: calls[steps[position].call] });
    this.layOut();
    if (!this.isMoved) this.fit(Tree.LEAST_FITTING_SCALE);
    this.follow();
    this.draw();
  }

  canFold(call) {
    return this.folds && call.ends < this.position && call.children.length > 0;
  }

  /** If the search has only one solution, the path to it starts unfolded. */
  isFolded(call) {
    const startsOpen = this.hasOneSolution && call.solutions > 0;
    return this.canFold(call) && this.toggled.has(call) === startsOpen;
  }

  /** A node's text: the number of folded or unrecorded calls, or else a sign for how the call ended. */
  face(call) {
    if (call.isGap) return { text: grouped(call.below), mark: "" };
    if (this.isFolded(call)) {
      const found = call.solutions > 0;
      return { text: `+${grouped(call.below)}${found ? " ✓" : ""}`, mark: found ? "solution" : "" };
    }
    const isKnown = call.ends <= this.position || (call.mark === "solution" && call.children[0]?.begins <= this.position);
    const mark = isKnown ? call.mark : "";
    return { text: { solution: "✓", dead: "×" }[mark] ?? "", mark };
  }

  /** Without folding, space is reserved for later calls, so that nothing moves as the tree grows. */
  layOut() {
    const isLaidOut = this.folds === false && !byId("fold").checked;
    this.folds = byId("fold").checked;
    if (isLaidOut) return;
    const hasRoom = (call) => !this.folds || call.begins <= this.position;
    const nodes = new Map();
    for (const call of entries) {
      const parent = nodes.get(calls[call.parent]);
      if (hasRoom(call) && (call.parent === null || (parent && !this.isFolded(parent.call)))) {
        nodes.set(call, { call, parent, inner: 0, x: 0, y: (call.depth - 1) * Tree.LEVEL, room: 0, next: 0 });
      }
    }
    this.nodes = [...nodes.values()];
    const top = { inner: 0, next: 0 };
    for (const node of [...this.nodes].reverse()) {
      const letters = Math.max(node.call.choice.length, this.folds || node.call.isGap ? this.face(node.call).text.length + 1 : 0, 3);
      node.room = Math.max(node.inner, letters * Tree.LETTER + 10);
      (node.parent ?? top).inner += node.room;
    }
    for (const node of this.nodes) {
      const left = (node.parent ?? top).next;
      (node.parent ?? top).next += node.room;
      Object.assign(node, { x: left + node.room / 2, next: left + (node.room - node.inner) / 2 });
    }
    this.extent = { width: top.inner, height: this.nodes.reduce((most, { y }) => Math.max(most, y), 0) };
  }

  fit(leastScale) {
    const { width, height } = this.extent;
    const fitting = Math.min((this.width - 24) / width, (this.height - 2 * Tree.MARGIN) / (height || 1), 1.3);
    this.view.scale = Math.max(fitting, leastScale);
    if (width * this.view.scale <= this.width) this.view.x = (this.width - width * this.view.scale) / 2;
    if (height * this.verticalScale <= this.height - Tree.MARGIN) this.view.y = Tree.MARGIN;
  }

  follow() {
    const node = this.nodes.find((node) => node.call === this.current);
    if (!node) return;
    const [x, y] = this.onScreen(node);
    if (x < 8 || x > this.width - 8) this.view.x += 0.6 * this.width - x;
    if (y < 12 || y > this.height - 12) this.view.y = Math.min(Tree.MARGIN, this.view.y + 0.6 * this.height - y);
  }

  /** A search is far wider than it is deep, so once its nodes are dots, zooming out shrinks only its width. */
  get verticalScale() {
    const fitting = (this.height - 2 * Tree.MARGIN) / (this.extent.height || 1);
    const { scale } = this.view;
    return Math.max(scale, Math.min(fitting, Tree.LEAST_DETAILED_SCALE + 1.5 * (Tree.LEAST_DETAILED_SCALE - scale)));
  }

  onScreen({ x, y }) {
    return [this.view.x + x * this.view.scale, this.view.y + y * this.verticalScale];
  }

  pan(x, y) {
    this.view.x += x;
    this.view.y += y;
    this.isMoved = true;
    this.frame ??= requestAnimationFrame(() => this.draw());
  }

  zoom(factor, x = this.width / 2, y = this.height / 2) {
    const { view } = this;
    const [across, down] = [view.scale, this.verticalScale];
    view.scale = Math.min(3, Math.max(0.001, view.scale * factor));
    this.pan((x - view.x) * (1 - view.scale / across), (y - view.y) * (1 - this.verticalScale / down));
  }

  draw() {
    this.frame = undefined;
    const { view: { x, y, scale }, verticalScale } = this;
    const [left, right] = [-x / scale - 80, (this.width - x) / scale + 80];
    const [top, bottom] = [-y / verticalScale - 20, (this.height - y) / verticalScale + Tree.LEVEL];
    const begun = this.nodes.filter((node) => node.call.begins <= this.position && node.y >= top && node.y <= bottom);
    this.inView = begun.filter((node) => node.x >= left && node.x <= right);
    const isDetailed = this.inView.length <= Tree.MOST_DETAILED && scale >= Tree.LEAST_DETAILED_SCALE;

    // Later keys are drawn on top of earlier ones.
    const edges = { plain: "", solution: "", open: "" };
    const dots = { plain: "", dead: "", solution: "", open: "" };
    for (const { call, parent, x, y } of begun) {
      if (!parent || Math.max(x, parent.x) < left || Math.min(x, parent.x) > right) continue;
      const hasFound = call.solutions > 0 && call.ends <= this.position;
      const sort = this.path.has(call) ? "open" : hasFound ? "solution" : "plain";
      // An edge ends above its label, since a line through `(2,3)` makes it read `(2;3)`.
      const end = isDetailed && call.choice ? y - 32 : y;
      edges[sort] += `M${parent.x | 0} ${parent.y}L${x | 0} ${y - 36}V${end}`;
    }
    for (const { call, x, y } of isDetailed ? [] : this.inView) {
      dots[this.path.has(call) ? "open" : this.face(call).mark || "plain"] += `M${x | 0} ${y}h0`;
    }
    const paths = (kind, sorts) => Object.entries(sorts).map(([sort, d]) => shape("path", { class: `${kind} ${sort}`, d }));
    const nodes = isDetailed ? this.inView.map((node) => this.drawNode(node)) : [];
    const transform = `translate(${x} ${y}) scale(${scale} ${verticalScale})`;
    // Redrawing replaces the focused node, so the focus has to be restored.
    const focused = this.focusedNode(document.activeElement);
    this.svg.replaceChildren(shape("g", { transform }, ...paths("edges", edges), ...paths("dots", dots), ...nodes));
    if (focused) (this.svg.querySelector(`[data-row="${focused.call.row}"]`) ?? this.svg).focus({ preventScroll: true });
  }

  drawNode({ call, x, y }) {
    const { text, mark } = this.face(call);
    const states = { open: this.path.has(call) && !mark, current: this.path.has(call) && call === this.current };
    Object.assign(states, { folded: this.isFolded(call), gap: call.isGap });
    const label = `${call.label}, with ${counted(call.below)} below it`;
    const button = { tabindex: 0, role: "button", "aria-label": label, "aria-expanded": !states.folded, "data-row": call.row };
    const names = ["node", mark, ...Object.keys(states).filter((name) => states[name])];
    const half = Math.max(Tree.RADIUS, (text.length * Tree.LETTER) / 2 + 5);
    const box = { x: -half, y: -Tree.RADIUS, width: 2 * half, height: 2 * Tree.RADIUS };
    return shape(
      "g",
      { class: names.join(" "), transform: `translate(${x | 0} ${y})`, ...(this.canFold(call) && button) },
      shape("title", {}, `${call.label} ${hasEnded(call, this.position) ? call.outcome : ""}`),
      shape("rect", { ...box, rx: text.length > 1 ? 4 : Tree.RADIUS }),
      shape("text", {}, text),
      shape("text", { class: "choice", y: -23 }, call.choice),
    );
  }

  click(x, y) {
    const distance = (node) => Math.hypot(...this.onScreen(node).map((place, axis) => place - [x, y][axis]));
    const [nearest] = this.inView.filter((node) => distance(node) < 24).sort((a, b) => distance(a) - distance(b));
    if (!nearest) return;
    if (this.isFolded(nearest.call)) this.toggle(nearest);
    else this.goTo(nearest.call.begins);
  }

  toggle({ call, x }) {
    if (!this.toggled.delete(call)) this.toggled.add(call);
    this.layOut();
    // The tree's width changes, so shift the view to keep this node in place.
    this.view.x += (x - this.nodes.find((node) => node.call === call).x) * this.view.scale;
    this.draw();
  }

  focusedNode(target) {
    const call = entries[target?.dataset.row];
    return call && (this.nodes.find((node) => node.call === call) ?? { call });
  }

  listen() {
    const { svg } = this;
    const pointers = new Map();
    let travelled = 0;
    const place = (event) => {
      const { left, top } = svg.getBoundingClientRect();
      return [event.clientX - left, event.clientY - top];
    };
    svg.onpointerdown = (event) => {
      if (!this.nodes) return;
      travelled = pointers.size > 0 ? Infinity : 0;
      pointers.set(event.pointerId, place(event));
      svg.setPointerCapture(event.pointerId);
    };
    svg.onpointermove = (event) => {
      const [from, to] = [pointers.get(event.pointerId), place(event)];
      if (!from) return;
      pointers.set(event.pointerId, to);
      const other = [...pointers.values()].find((pointer) => pointer !== to);
      const reach = ([x, y]) => Math.hypot(x - other[0], y - other[1]) || 1;
      travelled += Math.hypot(to[0] - from[0], to[1] - from[1]);
      if (other) this.zoom(reach(to) / reach(from), ...other);
      else this.pan(to[0] - from[0], to[1] - from[1]);
    };
    svg.onpointerup = (event) => pointers.delete(event.pointerId) && travelled < 5 && this.click(...place(event));
    svg.onpointercancel = (event) => pointers.delete(event.pointerId);
    svg.onwheel = (event) => {
      const isSideways = Math.abs(event.deltaX) > Math.abs(event.deltaY);
      // If the page can scroll, the wheel scrolls it. A pinch arrives as a wheel event with Ctrl held.
      const pageScrolls = document.documentElement.scrollHeight > window.innerHeight + 1;
      if (!this.nodes || (pageScrolls && !isSideways && !event.ctrlKey)) return;
      event.preventDefault();
      if (isSideways) this.pan(-event.deltaX, 0);
      else this.zoom(Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 400)), ...place(event));
    };
    // One finger scrolls the page, and two fingers zoom the tree.
    svg.addEventListener("touchmove", (event) => event.touches.length > 1 && event.cancelable && event.preventDefault(), { passive: false });
    svg.onkeydown = (event) => {
      const focused = this.focusedNode(event.target);
      if (focused && (event.key === "Enter" || event.key === " ")) {
        event.preventDefault();
        return this.toggle(focused);
      }
      const move = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] }[event.key];
      const factor = { "+": 1.4, "=": 1.4, "-": 1 / 1.4 }[event.key];
      if (!this.nodes || event.ctrlKey || event.metaKey || event.altKey || !(move || factor)) return;
      event.preventDefault();
      if (move) this.pan(...move);
      else this.zoom(factor);
    };
  }
}
