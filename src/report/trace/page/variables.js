// Shows the variables at a step, below a list of what changed since the step before. The recording labels each change.
/* global byId, element, counted, functions, variables, values, overlays, trees, calls, steps, ending, leftovers */
/* global drawGrid, drawOverlay, drawInputTree */
/* exported showVariables */

const MAX_ROW_ITEMS = 60;
const MAX_CHANGES_TOLD = 4;
// In the order that they are usually listed. A change whose purpose is unknown is just "changed".
const VERBS = { left: "not undone", undo: "undo", choose: "choose", keep: "keep", other: "changed" };

const firstValues = new Map();
const varying = new Set();
for (const [variable, value] of steps.flatMap((step) => [...step.state])) {
  if (!firstValues.has(variable)) firstValues.set(variable, value);
  else if (firstValues.get(variable) !== value) varying.add(variable);
}

/** Draws the items of a list or a set. Items that were just removed are shown struck out. */
function drawRow({ list, set }, moves, left) {
  // A list's item is matched by its index, a set's item by its text, and a map's entry by its `key:` prefix.
  const isOf = ({ place, item }, text, index) => {
    return list ? place[0] === index : text === item || (item?.endsWith(":") && text.startsWith(`${item} `));
  };
  const isRemoval = ({ sign, item }) => sign === "−" && item !== null && !item.endsWith(":");
  const items = (list ?? set).map((text, index) => {
    const isOwn = (move) => !isRemoval(move) && isOf(move, text, index);
    return { text, names: `${moves.findLast(isOwn)?.verb ?? ""} ${left.some(isOwn) ? "left" : ""}`.trim() };
  });
  for (const { verb, place, item } of moves.filter(isRemoval)) {
    items.splice(place[0] ?? items.length, 0, { text: item, names: `${verb} gone` });
  }
  const firstChange = items.findIndex((item) => item.names);
  const start = Math.max(0, Math.min(firstChange - MAX_ROW_ITEMS / 2, items.length - MAX_ROW_ITEMS));
  const cells = items.slice(start, start + MAX_ROW_ITEMS).map(({ text, names }) => element("span", `cell ${names}`, text));
  const leftOut = (count) => (count > 0 ? [element("span", "dim", `… ${count} more`)] : []);
  const empty = items.length === 0 ? [element("span", "dim", "empty")] : [];
  const after = leftOut(items.length - start - cells.length);
  return element("div", set ? "row set" : "row", ...leftOut(start), ...cells, ...after, ...empty);
}

function eventOf(step) {
  const call = calls[step.call];
  if (step.isEnding) {
    const crash = ending.line ? `It crashed at line ${ending.line}.` : "It crashed.";
    return { crash, stop: "The trace was stopped here.", finish: "The search ends." }[ending.kind];
  }
  const mark = { dead: " · a dead end", solution: " · a solution" }[call.mark] ?? "";
  if (!step.returns) return call.label;
  if (call.outcome.startsWith("raised")) return `${functions[call.fn].name} ends by an exception`;
  // The outcome is either "→ result", or what the call added to the answers.
  const outcome = call.outcome.startsWith("→") ? call.outcome.slice(1) : call.outcome && ` after ${call.outcome}`;
  return `${functions[call.fn].name} returns${outcome}${mark}`;
}

function endingNote() {
  if (ending.inside === null) return "No recursive call is running. Shared variables show their last recorded values.";
  return `Shared variables show their last recorded values. The others show their values when this call of ${functions[calls[ending.inside].fn].name} began.`;
}

function changeLines(step, moves) {
  // A choice is the last change to its variable before the call, so other changes to it are listed first.
  const isChosen = (variable) => moves.some((move) => move.verb === "choose" && move.variable === variable);
  const comesFirst = moves.some(({ verb, variable }) => verb === "other" && isChosen(variable));
  const order = comesFirst ? ["left", "undo", "other", "choose", "keep"] : Object.keys(VERBS);
  const lines = order.flatMap((verb) => {
    const label = VERBS[verb];
    const words = moves.filter((move) => move.verb === verb).map((move) => move.words);
    const told = words.slice(0, MAX_CHANGES_TOLD).join(", ") + (words.length > MAX_CHANGES_TOLD ? ", …" : "");
    return words.length > 0 ? [element("div", verb, element("b", "", `${label.padEnd(7, "\u00a0")}\u00a0`), told)] : [];
  });
  const gap = `${counted(step.unrecorded)} before this step ${step.unrecorded === 1 ? "was" : "were"} not recorded.`;
  const notes = [step.unrecorded > 0 && gap, step.isEnding && endingNote()];
  return [...notes.filter(Boolean).map((note) => element("div", "note", note)), ...lines];
}

function showVariables(position) {
  const step = steps[position];
  const previous = steps[Math.max(0, position - 1)];
  const cursor = step.isEnding && ending.inside === null ? null : calls[step.call].cursor;
  const left = leftovers.filter(({ from, until }) => from <= position && (position < until || (step.isEnding && position === until)));
  const of = (moves, variable) => moves.filter((move) => move.variable === variable);
  const titled = (className, title, drawing) => element("div", className, element("div", "name", title), drawing);

  const [boards, rows, constants] = [[], [], []];
  trees.forEach((tree, index) => {
    if (tree.nodes.length === 0) return;
    const { caption, drawing } = drawInputTree(index, position);
    boards.push(titled("variable drawn", caption, drawing));
  });
  overlays.forEach((overlay, index) => {
    if (step.cells[index] === null) return;
    const [moves, own] = [step.moves, left].map((all) => of(all, overlay.variable));
    boards.push(titled("variable drawn", overlay.caption, drawOverlay(overlay, index, position, moves, own, cursor)));
  });
  // An input that never changes is drawn to show the current cell, unless it already shows beneath another board.
  const looks = [...overlays, ...[...step.state.keys()].map((index) => variables[index].board)];
  const needsInput = cursor && !looks.some((it) => it?.beneath);
  for (const [index, at] of step.state) {
    const [{ name, board }, value] = [variables[index], values[at]];
    const [moves, own] = [of(step.moves, index), of(left, index)];
    if (value.grid) {
      const gridAt = (at) => values[at]?.grid ?? value.grid;
      const grids = { now: value.grid, before: gridAt(previous.state.get(index)), first: gridAt(firstValues.get(index)) };
      const isWanted = varying.has(index) || (needsInput && board.isByCell);
      (isWanted ? boards : constants).push(titled("variable drawn", name, drawGrid(board, grids, moves, own, cursor)));
    } else {
      const isNew = previous.state.has(index) && values[previous.state.get(index)] !== value;
      const ink = own.length > 0 ? "left" : (moves.at(-1)?.verb ?? (isNew ? "other" : ""));
      const drawing = typeof value === "string" ? element("span", ink, value) : drawRow(value, moves, own);
      (varying.has(index) ? rows : constants).push(titled("variable", name, drawing));
    }
  }
  byId("event").textContent = eventOf(step);
  byId("event").classList.toggle("bad", Boolean(step.isEnding) && ending.kind === "crash");
  const justLeft = step.isEnding ? [] : left.filter(({ from }) => from === position);
  const moves = step.moves.filter(({ words }) => !justLeft.some((it) => it.words === words));
  byId("changes").replaceChildren(...changeLines(step, [...justLeft, ...moves]));
  byId("variables").replaceChildren(...boards, ...rows);
  byId("constants").hidden = constants.length === 0;
  byId("constants").lastChild.replaceChildren(...constants);
}
