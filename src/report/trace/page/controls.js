// The buttons, the keys and the URL's fragment, all of which select the current step.
/* global byId, grouped, calls, steps, ending, Tree, CallList, showSource, showEnding, showVariables */

// Browsers throttle a page that changes its URL very often, so after a short burst the updates are rate-limited.
const ADDRESS_BURST = 30;
const ADDRESS_INTERVAL_MS = 200;

let current = 0;
let player = null;
let addressChanges = 0;

const seek = (position) => {
  pause();
  show(position);
};
const views = [new Tree(seek), new CallList(seek)];

function writeAddress() {
  if (location.hash === `#${current + 1}` || addressChanges >= ADDRESS_BURST) return;
  addressChanges++;
  history.replaceState(null, "", `#${current + 1}`);
}

function show(position) {
  current = Math.max(0, Math.min(steps.length - 1, position));
  byId("scrub").value = current;
  byId("position").textContent = `step ${grouped(current + 1)} of ${grouped(steps.length)}`;
  showVariables(current);
  showSource(current);
  for (const view of views) view.show(current);
  writeAddress();
}

function pause() {
  cancelAnimationFrame(player);
  player = null;
  byId("play").textContent = "Play";
  byId("event").ariaLive = "polite";
}

function play() {
  if (current === steps.length - 1) show(0);
  let [last, due] = [performance.now(), 1];
  const tick = (time) => {
    due += (Math.max(0, Math.min(100, time - last)) / 1000) * Number(byId("speed").value);
    last = time;
    if (due >= 1) show(current + Math.floor(due));
    due %= 1;
    if (current === steps.length - 1) pause();
    else player = requestAnimationFrame(tick);
  };
  player = requestAnimationFrame(tick);
  byId("play").textContent = "Pause";
  byId("event").ariaLive = "off";
}

function chooseView(isList) {
  byId("tree").toggleAttribute("hidden", isList);
  byId("tree-tools").hidden = isList;
  byId("list").hidden = !isList;
  byId("as-tree").ariaPressed = !isList;
  byId("as-list").ariaPressed = isList;
  show(current);
}

// For each call that is a solution, the first step that shows what it found.
const solutions = calls.filter((call) => call.mark === "solution").map((call) => call.children[0]?.begins ?? call.ends);
const currentCall = () => calls[steps[current].call];
const actions = {
  first: () => seek(0),
  back: () => seek(current - 1),
  play: () => (player === null ? play() : pause()),
  forward: () => seek(current + 1),
  over: () => seek(steps[current].returns ? current + 1 : currentCall().ends),
  solution: () => solutions.length > 0 && seek(solutions.find((step) => step > current) ?? solutions[0]),
  last: () => seek(Infinity),
  "as-tree": () => chooseView(false),
  "as-list": () => chooseView(true),
};
const keys = {
  Home: actions.first,
  ArrowLeft: actions.back,
  " ": actions.play,
  ArrowRight: actions.forward,
  ArrowDown: actions.over,
  ArrowUp: () => seek((calls[currentCall().parent] ?? currentCall()).begins),
  s: actions.solution,
  End: actions.last,
};

/** Ignores a key that the focused element uses itself, such as Space on a button. */
function press(event) {
  const owners = { " ": "button, summary, select, #fold", s: "select" }[event.key] ?? "select, #scrub, .panel, .node";
  const isTaken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || event.target.matches(owners);
  if (!keys[event.key] || isTaken) return;
  event.preventDefault();
  keys[event.key]();
}

function start() {
  for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
  for (const button of document.querySelectorAll("[data-step]")) {
    button.onclick = () => {
      seek(Number(button.dataset.step));
      byId("state").scrollIntoView({ block: "nearest" });
    };
  }
  // A clicked control gives up the focus, so that Space still plays and the arrows still step. Only Tab moves the
  // focus.
  let isPointing = false;
  document.addEventListener("pointerdown", () => (isPointing = true), true);
  document.addEventListener("keydown", () => (isPointing = false), true);
  const dropFocus = () => isPointing && document.activeElement.blur();
  document.addEventListener("click", (event) => event.target.closest("select") || dropFocus());
  document.addEventListener("change", dropFocus);
  byId("tree").addEventListener("pointerup", dropFocus);
  byId("solution").disabled = solutions.length === 0;
  byId("scrub").max = steps.length - 1;
  byId("scrub").oninput = () => seek(Number(byId("scrub").value));
  document.onkeydown = press;
  window.onhashchange = () => seek((parseInt(location.hash.slice(1)) || 1) - 1);
  window.onhashchange();
  setInterval(() => {
    addressChanges = Math.max(0, addressChanges - 1);
    if (addressChanges === ADDRESS_BURST - 1) writeAddress();
  }, ADDRESS_INTERVAL_MS);
}

// On a phone, the panels share the height that is left below the verdict and the observations.
const headroom = new ResizeObserver(() => {
  document.body.style.setProperty("--above", `${byId("state").offsetTop}px`);
});
for (const part of document.querySelectorAll("header, #observations")) headroom.observe(part);

if (steps.length > 0) {
  start();
} else {
  byId("event").textContent = "No function recursed, so there is nothing to replay.";
  byId("constants").hidden = true;
  if (ending) showEnding();
  for (const control of document.querySelectorAll("button, input, select")) control.disabled = true;
}
