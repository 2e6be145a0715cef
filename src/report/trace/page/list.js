// The calls as an indented list, and the source with the current line. Only the list's visible rows are drawn.
/* global byId, element, source, functions, calls, entries, steps, ending, pathTo, hasEnded */
/* exported CallList, showSource, showEnding */

const ROW_HEIGHT = 20;
const INDENT = 14;

function scrollToRow(panel, row) {
  const top = row * ROW_HEIGHT;
  if (top < panel.scrollTop || top + 2 * ROW_HEIGHT > panel.scrollTop + panel.clientHeight) {
    panel.scrollTop = top - panel.clientHeight / 2;
  }
}

class CallList {
  constructor(goTo) {
    this.goTo = goTo;
    this.panel = byId("list");
    this.panel.onscroll = () => this.draw();
    byId("calls").style.height = `${entries.length * ROW_HEIGHT}px`;
  }

  show(position) {
    this.position = position;
    if (this.panel.hidden) return;
    const call = calls[steps[position].call];
    scrollToRow(this.panel, call.row);
    this.panel.scrollLeft = Math.max(0, call.depth * INDENT - this.panel.clientWidth / 2);
    this.draw();
  }

  draw() {
    const { panel, position } = this;
    const path = pathTo(position);
    const first = Math.floor(panel.scrollTop / ROW_HEIGHT);
    const rows = entries.slice(first, first + Math.ceil(panel.clientHeight / ROW_HEIGHT) + 1).map((call) => {
      const indent = element("i", "");
      indent.style.width = `${(call.depth - 1) * INDENT}px`;
      const row = element("div", call.isGap ? "call gap" : "call", indent, call.label);
      if (hasEnded(call, position)) {
        const ink = call.mark === "dead" ? "bad" : call.solutions > 0 ? "good" : "dim";
        row.append(element("span", ink, ` ${call.outcome}`));
      }
      row.classList.toggle("later", call.begins > position);
      row.classList.toggle("open", path.has(call));
      row.classList.toggle("current", path.has(call) && call === calls[steps[position].call]);
      row.style.top = `${call.row * ROW_HEIGHT}px`;
      row.onclick = () => this.goTo(call.begins);
      return row;
    });
    byId("calls").replaceChildren(...rows);
  }
}

const sourceLines = source.map((text, index) => {
  const line = element("div", "", text);
  line.dataset.line = index + 1;
  byId("source").append(line);
  return line;
});

/** `marked` is a line's number, or 0 for none. The lines from `first` to `last` are those of the function. */
function markLine(marked, mark, note, { first, last }) {
  sourceLines.forEach((line, index) => {
    const name = index + 1 === marked ? mark : index + 1 >= first && index < last ? "within" : "";
    if (line.className !== name) line.className = name;
  });
  sourceLines[marked - 1]?.setAttribute("data-note", note && `← ${note}`);
  if (marked > 0) scrollToRow(byId("source"), marked - 1);
  // An editor that embeds this page listens for this event, to mark the same line in the file.
  document.dispatchEvent(new CustomEvent("sourceline", { detail: { line: marked, note } }));
}

/** The line at which the run ended is known only after a crash. */
function showEnding() {
  markLine(ending.line ?? 0, "current crash", "crashes", functions[calls[ending.inside]?.fn] ?? {});
}

/** Marks the call on the way in, and the `return` on the way out. */
function showSource(position) {
  const { call: index, returns, isEnding } = steps[position];
  if (isEnding) return showEnding();
  const call = calls[index];
  const { first, last } = functions[call.fn];
  const known = returns ? call.returnLine : call.line;
  const marked = known ?? (returns ? last : first);
  const note = !returns ? (known ? "calls" : "begins") : known ? "returns" : call.returnsNothing ? "reaches the end" : "";
  markLine(marked, known || !returns ? "current" : "end", note, { first, last });
}
