// The recording, as src/report/trace/html.rs writes it, and helpers for the other scripts.
/* exported byId, element, grouped, source, functions, variables, values, calls, steps, stateAt, pathTo */

const byId = (id) => document.getElementById(id);
const grouped = new Intl.NumberFormat("en").format;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

const { source, functions, variables, values, ...recorded } = JSON.parse(byId("data").textContent);
const steps = recorded.steps.map(([call, returns, state]) => ({ call, returns, state }));
const calls = recorded.calls.map((row, index) => {
  const [fn, depth, parent, label, outcome, choice, mark, below, unrecorded, ...ending] = row;
  const [line, returnLine, returnsNothing] = ending;
  return {
    ...{ index, fn, depth, parent, label, outcome, choice, mark, below, unrecorded },
    ...{ line, returnLine, returnsNothing, children: [], solutions: 0, begins: 0, ends: Infinity },
  };
});
steps.forEach((step, position) => {
  calls[step.call][step.returns ? "ends" : "begins"] = position;
});
for (const call of calls) calls[call.parent]?.children.push(call);
// A call's children come after it, so going backwards finishes them first.
for (const call of [...calls].reverse()) {
  call.solutions += Number(call.mark === "solution");
  if (call.parent !== null) calls[call.parent].solutions += call.solutions;
}

/** Each variable's value, as a position in `values`. A return records only what may have changed. */
function stateAt(position) {
  const step = steps[position];
  return new Map([...steps[calls[step.call].begins].state, ...step.state]);
}

/** The call of this step and those that led to it. */
function pathTo(position) {
  const path = new Set();
  for (let call = calls[steps[position].call]; call; call = calls[call.parent]) path.add(call);
  return path;
}
