// Counts and records the calls of a solution that has had the snippets of trace.toml added. The
// lines that it sends, and the reasons for its limits, are in src/trace/read.rs.
"use strict";

const { PLACE } = require("./failures.cjs");
const frames = require("./frames.cjs");
const probe = require("./probe.cjs");

const FIRST_CALLS = 5000;
const SHALLOW_DEPTH = 6;
const CALLS_AT_SHALLOW_DEPTH = 100;
const CALLS_AT_ANY_DEPTH = 8;
const MAX_DEPTH = 1000;
const BYTES_FOR_FIRST_CALLS = 10 << 20;
const BYTES_FOR_SHARES = 12 << 20;
const MAX_BYTES = 16 << 20;
const ROUNDS_WORTH_TELLING = 1024;
const MAX_BRANCHES = 20000;

const SETTINGS = (process.env.KATA_TRACE ?? "").split(" ");
const KEPT = new Set(SETTINGS.filter((word) => word.startsWith("keep=")).map((word) => Number(word.slice(5))));

const send = (line) => frames.send("V", `${line}\n`);

/** The variables from outside that have a value by now. */
function read(outer) {
  return outer.flatMap(([name, value]) => {
    try {
      return [[name, value()]];
    } catch {
      return [];
    }
  });
}

/** A call in progress. */
class Call {
  constructor(tracer, fn, depth, isRecorded) {
    this.tracer = tracer;
    this.fn = fn;
    this.depth = depth;
    this.isRecorded = isRecorded;
    this.callsBefore = tracer.calls;
    this.line = 0;
    this.result = undefined;
    this.hasRaised = false;
  }

  begin(own, outer) {
    const { tracer } = this;
    const callers = tracer.drawn.at(-2)?.own?.map(([, value]) => value) ?? [];
    const isShared = (value) => probe.isObject(value) && callers.includes(value);
    this.own = own.map(([name, value]) => [isShared(value) ? `&${name}` : name, value]);
    this.outer = outer;
    const view = tracer.view([...this.own, ...read(outer)]);
    send(`in\t${this.fn.key}\t${this.depth}\t${tracer.drawnCalls}\t${tracer.callingLine()}${view}`);
  }

  returning(line, result) {
    this.line = line;
    return (this.result = result);
  }

  raise() {
    this.hasRaised = true;
  }

  end(seesResults) {
    const { tracer } = this;
    const open = this.depth > 0 ? tracer.drawn : tracer.helpers;
    // A generator that is not used up never ends, so its caller ends it.
    const position = open.lastIndexOf(this);
    if (position < 0) return;
    while (open.length > position + 1) open.at(-1).end(false);
    open.pop();
    if (this.depth > 0) this.leave(seesResults);
    const isOutermost = tracer.drawn.length + tracer.helpers.length === 0;
    if (isOutermost && (tracer.calls > this.callsBefore || this.fn.calls === 1)) tracer.report();
  }

  leave(seesResults) {
    const { tracer, result } = this;
    if (!tracer.atLeaf && !this.isRecorded) return;
    const returned = seesResults ? probe.ending(result) : probe.UNKNOWN;
    const ending = this.hasRaised ? probe.RAISED : returned;
    tracer.leaves[ending] += Number(tracer.atLeaf);
    if (tracer.atLeaf && ending === probe.SUCCESS) tracer.firstSuccess ??= [...tracer.latest];
    tracer.atLeaf = false;
    if (!this.isRecorded) return;
    const changing = this.own.filter(([, value]) => probe.isObject(value));
    const shown = () => [...(result === undefined ? [] : [["", result]]), ...changing, ...read(this.outer)];
    const view = !this.hasRaised && tracer.bytes < MAX_BYTES ? tracer.view(shown()) : "";
    send(`out\t${this.depth}\t${tracer.drawnCalls}\t${ending}\t${this.line}${view}`);
  }
}

class Tracer {
  constructor() {
    this.deepestRecorded = SETTINGS.includes("counts-only") ? 0 : MAX_DEPTH - 1;
    this.functions = [];
    this.drawn = [];
    this.helpers = [];
    this.calls = this.nextReport = this.drawnCalls = this.greatestDepth = this.bytes = 0;
    this.byDepth = [];
    // The number of the latest call at each depth, and copies of that for the `paths` line.
    this.latest = [];
    this.firstSuccess = this.deepest = undefined;
    this.leaves = Array(probe.RAISED + 1).fill(0);
    this.atLeaf = false;
    this.roundsTold = new Map();
    this.branches = 0;
  }

  /** `number` and `key` both identify the function. */
  enter(number, key) {
    const fn = (this.functions[number] ??= { key, calls: 0, isDrawn: SETTINGS.includes(key) });
    fn.calls++;
    if (++this.calls >= this.nextReport) this.report();
    return fn.isDrawn ? this.enterDrawn(fn) : this.enterHelper(fn);
  }

  enterHelper(fn) {
    const first = this.helpers.findIndex((call) => call.fn === fn);
    if (first >= 0) {
      send(["cycle", ...this.helpers.slice(first).map((call) => call.fn.key)].join("\t"));
      process.exit(0);
    }
    this.helpers.push(new Call(this, fn, 0, false));
    return this.helpers.at(-1);
  }

  enterDrawn(fn) {
    const depth = this.drawn.length + 1;
    const level = Math.min(depth, MAX_DEPTH) - 1;
    this.atLeaf = true;
    this.drawnCalls++;
    this.latest[level] = this.drawnCalls;
    if (depth > this.greatestDepth && depth < MAX_DEPTH) this.deepest = [...this.latest];
    this.greatestDepth = Math.max(this.greatestDepth, depth);
    this.byDepth[level] = (this.byDepth[level] ?? 0) + 1;
    const share = depth <= SHALLOW_DEPTH ? CALLS_AT_SHALLOW_DEPTH : CALLS_AT_ANY_DEPTH;
    const isEarly = this.drawnCalls <= FIRST_CALLS && this.bytes < BYTES_FOR_FIRST_CALLS;
    const isWanted = (this.byDepth[level] <= share && this.bytes < BYTES_FOR_SHARES) || KEPT.has(this.drawnCalls);
    const fits = isEarly || (isWanted && this.bytes < MAX_BYTES);
    this.drawn.push(new Call(this, fn, depth, fits && depth <= this.deepestRecorded));
    return this.drawn.at(-1);
  }

  round(line, rounds) {
    if (rounds % ROUNDS_WORTH_TELLING === 0 && 8 * rounds >= 9 * (this.roundsTold.get(line) ?? 0)) {
      this.roundsTold.set(line, rounds);
      send(`loop\t${line}\t${rounds}`);
    }
  }

  kataTest(line, value) {
    if (++this.branches > MAX_BRANCHES) return value;
    const outcome = Boolean(value) !== SETTINGS.includes(`flip=${this.branches}`);
    send(`test\t${line}\t${Number(outcome)}`);
    return outcome;
  }

  kataRound(line) {
    if (++this.branches <= MAX_BRANCHES) send(`round\t${line}`);
  }

  /** The first of the solution's frames is the call that is beginning, and the second its caller. */
  callingLine() {
    return [...new Error().stack.matchAll(PLACE)][1]?.[1] ?? 0;
  }

  view(variables) {
    const text = probe.view(variables);
    this.bytes += text.length;
    return text;
  }

  report() {
    this.nextReport = this.calls + this.calls / 16;
    const calls = this.functions.map((fn) => `\t${fn.key}\t${fn.calls}`).join("");
    send(`counts\t${this.greatestDepth}\t${this.leaves.join(" ")}\t${this.byDepth.join(" ")}${calls}`);
    send(["paths", ...[this.firstSuccess, this.deepest, this.latest].map((path) => path?.join(" "))].join("\t"));
  }
}

module.exports = { start: () => new Tracer() };
