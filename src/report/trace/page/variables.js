// The variables at a step, led by what has changed since the step before.
/* global byId, element, functions, variables, values, calls, steps, stateAt */
/* exported showVariables */

const MAX_ROW_ITEMS = 60;
const MAX_CHANGES_TOLD = 4;
// Arguments with these names are taken to point at a cell.
const CELL_NAMES = [["row", "col"], ["r", "c"], ["i", "j"]];

// A cell that goes back to what it first held has been undone.
const firstValues = new Map();
const varying = new Set();
for (const [variable, value] of steps.flatMap((step) => step.state)) {
  if (!firstValues.has(variable)) firstValues.set(variable, value);
  else if (firstValues.get(variable) !== value) varying.add(variable);
}

/** The items of both lists in order, each with `change` set to "appeared", "vanished" or "". */
function listDiff(before, after, first) {
  const marked = (items, change) => items.map((text) => ({ text, change }));
  if (before.length === after.length && first.length === after.length) {
    return after.flatMap((text, index) => {
      if (text === before[index]) return [{ text, change: "" }];
      const [undone, place] = [text === first[index], `[${index}]`];
      if (!undone) return [{ text, change: "appeared", place }];
      return [{ text: before[index], change: "vanished", place, now: text }];
    });
  }
  let start = 0;
  while (start < before.length && before[start] === after[start]) start++;
  // A queue, or a stack that grows at the front, keeps its end instead.
  const shorter = Math.min(before.length, after.length);
  const keepsEnd = start < shorter && String(before.slice(-shorter)) === String(after.slice(-shorter));
  const [from, end] = keepsEnd ? [0, shorter] : [start, 0];
  return [
    ...marked(after.slice(0, from), ""),
    ...marked(before.slice(from, before.length - end), "vanished"),
    ...marked(after.slice(from, after.length - end), "appeared"),
    ...marked(after.slice(after.length - end), ""),
  ];
}

function setDiff(before, after) {
  const [old, kept] = [new Set(before), new Set(after)];
  const gone = before.filter((text) => !kept.has(text)).map((text) => ({ text, change: "vanished" }));
  return [...after.map((text) => ({ text, change: old.has(text) ? "" : "appeared" })), ...gone];
}

/** Rows of cells, each like an item of `listDiff`. */
function gridDiff(before, after, first) {
  return after.map((row, index) => {
    const cells = listDiff(before[index], row, first[index]);
    return cells.map((cell, col) => ({ ...cell, place: `[${index}][${col}]`, isChosen: row[col] !== first[index][col] }));
  });
}

/** The board of a list of columns. Rows below the call's own may hold leftovers, which are left out. */
function placed({ size, piece }, columns, depth) {
  const cell = (row, col) => (row < depth - 1 && columns?.[row] === `${col}` ? piece : "");
  return Array.from({ length: size }, (_, row) => Array.from({ length: size }, (_, col) => cell(row, col)));
}

function drawBoard(looks, rows, here) {
  const glyphs = new Map(looks.glyphs);
  const [boxRows, boxCols] = looks.boxes ?? [Infinity, Infinity];
  const board = element("div", "board");
  board.style.setProperty("--side", Math.max(rows.length, rows[0].length));
  board.style.gridTemplateColumns = `repeat(${rows[0].length}, 1fr)`;
  rows.forEach((cells, row) => cells.forEach(({ text, change, isChosen }, col) => {
    const own = glyphs.get(text) ?? text;
    const isBlank = own === "" || own === "·";
    const drawn = isBlank ? (looks.beneath?.[row][col] ?? own) : own;
    const marks = {
      wall: drawn === "█",
      faint: isBlank,
      chosen: isChosen && !isBlank,
      here: here?.[0] === `${row}` && here?.[1] === `${col}`,
      "box-top": row > 0 && row % boxRows === 0,
      "box-left": col > 0 && col % boxCols === 0,
    };
    const names = ["cell", change, ...Object.keys(marks).filter((name) => marks[name])];
    board.append(element("div", names.join(" "), marks.wall ? "" : drawn));
  }));
  return board;
}

function drawRow(items, sort) {
  const firstChange = items.findIndex((item) => item.change);
  const start = Math.max(0, Math.min(firstChange - MAX_ROW_ITEMS / 2, items.length - MAX_ROW_ITEMS));
  const cells = items.slice(start, start + MAX_ROW_ITEMS).map(({ text, change }) => element("span", `cell ${change}`, text));
  const leftOut = (count) => (count > 0 ? [element("span", "dim", `… ${count} more`)] : []);
  const empty = items.length === 0 ? [element("span", "dim", "empty")] : [];
  return element("div", `row ${sort}`, ...leftOut(start), ...cells, ...leftOut(items.length - start - cells.length), ...empty);
}

/** Its `drawing`, perhaps a `board`, and the `items` that may have changed. */
function compare(index, now, before, here) {
  const variable = variables[index];
  const value = values[now.state.get(index)];
  const like = (position) => (Object.keys(values[position] ?? "")[0] === Object.keys(value)[0] ? values[position] : value);
  const [old, first] = [like(before.state.get(index)), like(firstValues.get(index))];
  if (value.grid) {
    const rows = gridDiff(old.grid, value.grid, first.grid);
    return { board: drawBoard(variable.board, rows, here), items: rows.flat() };
  }
  if (typeof value === "string") {
    const isNew = before.state.has(index) && values[before.state.get(index)] !== value;
    const items = isNew && variable.isShared ? [{ text: value, change: "appeared", place: "" }] : [];
    return { drawing: element("span", isNew ? "accent" : "", value), items };
  }
  const items = value.set ? setDiff(old.set, value.set) : listDiff(old.list, value.list, first.list);
  const drawing = drawRow(items, value.set ? "set" : "");
  const { placement } = variable;
  // From a pool of what is left, an item is chosen by taking it out.
  const [was, is, all] = [old, value, first].map(({ list, set }) => (list ?? set).length);
  const isPool = was !== is && Math.max(was, is) <= all;
  if (!placement) return { drawing, items, isPool };
  const boards = [[old.list, before.depth], [value.list, now.depth], [[], 1]].map((list) => placed(placement, ...list));
  return { drawing, items, board: drawBoard(placement, gridDiff(...boards)) };
}

function told(name, { text, change, place, now }) {
  if (place !== undefined) return `${name}${place} = ${now ?? text}`;
  return `${name} ${change === "appeared" ? "+" : "−"} ${text}`;
}

function showVariables(position) {
  const at = (step) => ({ state: stateAt(step), depth: calls[steps[step].call].depth });
  const [now, before] = [at(position), at(Math.max(0, position - 1))];
  const call = calls[steps[position].call];
  const named = (name) => values[now.state.get(variables.findIndex((variable) => variable.name === name))];
  const here = CELL_NAMES.map((names) => names.map(named)).find((cell) => cell.every(Boolean));

  const [boards, rows, constants] = [[], [], []];
  const changes = { undo: [], choose: [], keep: [] };
  for (const index of now.state.keys()) {
    const { name, gathers, placement } = variables[index];
    const { board, drawing, items, isPool = false } = compare(index, now, before, here);
    const title = (text) => element("div", "name", text);
    const caption = placement ? `${name}: a column for each row` : name;
    if (board) (varying.has(index) || here ? boards : constants).push(element("div", "variable drawn", title(caption), board));
    if (drawing) (varying.has(index) ? rows : constants).push(element("div", "variable", title(name), drawing));
    for (const item of items.filter((item) => item.change)) {
      changes[gathers ? "keep" : (item.change === "vanished") !== isPool ? "undo" : "choose"].push(told(name, item));
    }
  }
  const lines = Object.entries(changes).filter(([, list]) => list.length > 0).map(([verb, list]) => {
    const more = list.length > MAX_CHANGES_TOLD ? ", …" : "";
    return element("div", verb === "undo" ? "bad" : "good", element("b", "", verb.padEnd(7, "\u00a0")), list.slice(0, MAX_CHANGES_TOLD).join(", ") + more);
  });
  const ending = { dead: " · a dead end", solution: " · a solution" }[call.mark] ?? "";
  const returned = `${functions[call.fn].name} returns ${call.outcome.replace(/^→ /, "")}${ending}`;
  byId("event").textContent = steps[position].returns ? returned : call.label;
  byId("changes").replaceChildren(...lines);
  byId("variables").replaceChildren(...boards, ...rows);
  byId("constants").hidden = constants.length === 0;
  byId("constants").lastChild.replaceChildren(...constants);
}
