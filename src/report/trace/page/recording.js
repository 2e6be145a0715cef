// Reads the recording that src/report/trace/html.rs and steps.rs write. Also holds helpers for the other scripts.
/* exported byId, element, shape, grouped, counted, source, functions, variables, values, overlays, trees */
/* exported calls, entries, steps, ending, leftovers, pathTo, hasEnded */

const byId = (id) => document.getElementById(id);
const grouped = new Intl.NumberFormat("en").format;
const counted = (count) => `${grouped(count)} ${count === 1 ? "call" : "calls"}`;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** Creates an SVG element. */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS(byId("tree").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

const { source, functions, variables, values, overlays, trees, ending, ...recorded } = JSON.parse(byId("data").textContent);
const readMove = ([variable, verb, sign, words, place, item, cell]) => ({ variable, verb, sign, words, place, item, cell });
const leftovers = recorded.leftovers.map(([move, from, until]) => ({ ...readMove(move), from, until }));
const steps = recorded.steps.map(([call, returns, state, cells, unrecorded, moves]) => {
  return { call, returns, state: new Map(state), cells, unrecorded, moves: moves.map(readMove) };
});
const calls = recorded.calls.map((row) => {
  const [fn, depth, parent, label, outcome, choice, mark, below, cursor, line, returnLine, returnsNothing, nodes] = row;
  return {
    ...{ fn, depth, parent, label, outcome, choice, mark, below, cursor, line, returnLine, returnsNothing, nodes },
    ...{ children: [], solutions: 0, begins: 0, ends: Infinity },
  };
});
steps.forEach((step, position) => {
  calls[step.call][step.returns ? "ends" : "begins"] = position;
});
// If the run went on after its last recorded step, one more step shows how it ended.
if (ending && steps.length > 0) {
  const { inside, state, cells, unrecorded } = ending;
  const call = inside ?? steps.at(-1).call;
  steps.push({ call, returns: false, state: new Map(state), cells, unrecorded, moves: [], isEnding: true });
}
for (const call of calls) calls[call.parent]?.children.push(call);
// A call's children come after it, so going backwards finishes them first.
for (const call of [...calls].reverse()) {
  call.solutions += Number(call.mark === "solution");
  if (call.parent !== null) calls[call.parent].solutions += call.solutions;
}

/** What the tree and the list show, in order: each call, and a gap for each run of calls that was not recorded. */
const entries = steps.flatMap((step, position) => {
  const call = calls[step.call];
  const begun = step.returns || step.isEnding ? [] : [call];
  if (step.unrecorded === 0) return begun;
  const parent = step.isEnding ? ending.inside : step.returns ? step.call : call.parent;
  const gap = {
    ...{ isGap: true, parent, depth: (calls[parent]?.depth ?? 0) + 1, below: step.unrecorded, children: [] },
    ...{ label: `… ${counted(step.unrecorded)} not recorded`, outcome: "", choice: "not recorded", mark: "" },
    ...{ solutions: 0, begins: position, ends: position },
  };
  return [gap, ...begun];
});
entries.forEach((entry, row) => (entry.row = row));

/** A call that never returns ends with the run. */
const hasEnded = (call, position) => call.ends <= position || Boolean(steps[position].isEnding);

/** The call of this step, and all its callers. */
function pathTo(position) {
  const path = new Set();
  const first = steps[position].isEnding ? ending.inside : steps[position].call;
  for (let call = calls[first]; call; call = calls[call.parent]) path.add(call);
  return path;
}
