// The learner's file. A context of its own gives it fresh globals.
"use strict";

const fs = require("node:fs");
const vm = require("node:vm");
const { Console } = require("node:console");
const { dirname } = require("node:path");
const { asScript, requiring } = require("./modules.cjs");
const { Libraries } = require("./libraries.cjs");
const wire = require("./wire.cjs");
const { CompileError, SOLUTION_FILE, failure, missingModule, syntaxError } = require("./failures.cjs");

const MAX_FRAMES = 50;
const IS_TRACED = "KATA_TRACE" in process.env;
// Within a batch, the file is run afresh for each call, unless that takes longer than this or the
// judge asks for its globals to be kept.
const CHEAP_LOAD_MS = 2;
// Endless recursion often copies a growing list at each level, so it is stopped early. An edited copy
// may use one stack frame for every 20 steps that it is allowed, and at least 500 frames.
const STEPS_PER_FRAME = 20;
const LEAST_FRAMES = 500;
const STEPS_BETWEEN_LOOKS = 1024;
// Each lookup of a context's global is slow, so those of inner loops are bound once.
const BOUND_GLOBALS = "Array, Infinity, Map, Math, Number, Object, Set, String, parseInt, undefined";
const CLASSES = ["Solution", "TreeNode", "ListNode"];
const OWN_GLOBAL = new vm.Script("globalThis");
const SHARED_GLOBALS = [
  ...["Buffer", "TextDecoder", "TextEncoder", "performance", "queueMicrotask"],
  ...["setTimeout", "setInterval", "setImmediate", "clearTimeout", "clearInterval"],
];

const plain = (name) => name.replaceAll("_", "").toLowerCase();

/** Tells a name from a keyword, which a problem's function may be named after. */
function compiles(code) {
  try {
    return Boolean(vm.compileFunction(code));
  } catch {
    return false;
  }
}

function isAsDeepAs(frames) {
  const { stackTraceLimit, prepareStackTrace } = Error;
  Object.assign(Error, { stackTraceLimit: frames, prepareStackTrace: (_, sites) => sites.length });
  const depth = new Error().stack;
  Object.assign(Error, { stackTraceLimit, prepareStackTrace });
  return depth >= frames;
}

function nodeGlobals(exit) {
  const write = (text) => {
    fs.writeFileSync(1, text);
    return true;
  };
  const prints = { write, on() {}, once() {}, removeListener() {} };
  const ownProcess = Object.create(process, {
    stdout: { value: prints },
    stderr: { value: prints },
    argv: { value: ["node", SOLUTION_FILE] },
    exit: { value: exit },
  });
  return {
    ...Object.fromEntries(SHARED_GLOBALS.map((name) => [name, globalThis[name]])),
    console: new Console({ stdout: prints, ignoreErrors: false, colorMode: false }),
    process: ownProcess,
    TreeNode: function TreeNode(val = 0, left = null, right = null) {
      Object.assign(this, { val, left, right });
    },
    ListNode: function ListNode(val = 0, next = null) {
      this.val = val;
      this.next = next;
    },
  };
}

/** Node's `structuredClone` makes objects of the harness's context, which `instanceof` tells apart. */
function cloningInto(global) {
  const adopt = (value) => {
    if (!(value instanceof Object)) return value;
    const isCollection = value instanceof Map || value instanceof Set;
    const parts = isCollection ? [...value.keys(), ...value.values()] : [];
    const own = global[Object.getPrototypeOf(value).constructor.name];
    Object.setPrototypeOf(value, (own ?? global.Object).prototype);
    for (const part of parts) adopt(part);
    if (!ArrayBuffer.isView(value)) Object.values(value).forEach(adopt);
    return value;
  };
  return (...args) => adopt(structuredClone(...args));
}

/** Stands in for a value that came from a missing package, and for whatever is taken out of it. */
function throwingWhenUsed(thrown) {
  const fail = () => {
    throw thrown;
  };
  const standIn = new Proxy(function () {}, { get: () => standIn, apply: fail, construct: fail });
  return standIn;
}

class Solution {
  constructor([path, name, inPlace, answer, ...params]) {
    Object.assign(this, { path, name, inPlace: Number(inPlace), answer, params });
    const source = asScript(fs.readFileSync(path, "utf8"));
    // Top-level `const` and `let` can be reached only from inside, so the script hands them out.
    const words = [...new Set(source.match(/[A-Za-z_$][\w$]*/g))];
    const wanted = words.filter((word) => plain(word) === plain(name) || CLASSES.includes(word));
    const names = wanted.filter((word) => compiles(`${source}\n;typeof ${word} === 0`));
    this.found = names.map((word) => `${word}: typeof ${word} === "function" && ${word}`);
    this.declared = [...source.matchAll(/\b(?:function|var|let|const) +([\w$]+)/g)].map((m) => m[1]);
    this.source = source;
    this.otherWords = words.filter((word) => !wanted.includes(word));
    this.compiled = new Map([[0, this.compile(source)]]);
    this.choose(0);
  }

  /** Returns either a script or a compile error. */
  compile(source) {
    try {
      vm.compileFunction(source, [], { filename: SOLUTION_FILE });
      const run = `(module, exports) => function () {${source}\n;return {${this.found}};}`;
      const bound = `({ ${BOUND_GLOBALS} }, kataStep, kataTracer) => ${run}`;
      return { script: new vm.Script(bound, { filename: SOLUTION_FILE }) };
    } catch (error) {
      return { compileError: syntaxError(error) };
    }
  }

  /** Changes to the file itself, which is variant 0, or to one of the edited copies that lie beside it. */
  choose(variant) {
    if (variant === this.variant) return;
    if (!this.compiled.has(variant)) {
      this.variants ??= fs.readFileSync(`${this.path}.variants`, "utf8").split("\0");
      this.compiled.set(variant, this.compile(asScript(this.variants[variant - 1])));
    }
    const { script, compileError } = this.compiled.get(variant);
    Object.assign(this, { variant, script, compileError, run: null, kept: null });
  }

  forget() {
    this.realm = this.run = this.kept = null;
  }

  /** Returns a function of `module` and `exports`, which returns a function that runs the file. */
  topLevel() {
    // Counts one step. The judge inserts a call of this in each block of a metered copy.
    const step = () => {
      if (--this.stepsLeft < 0) throw null;
      if (this.stepsLeft % STEPS_BETWEEN_LOOKS === 0 && this.variant !== 0 && isAsDeepAs(this.mostFrames)) {
        this.stepsLeft = 0;
      }
    };
    const tracer = IS_TRACED && require("./tracer.cjs").start();
    return this.script.runInContext(this.realm.context)(this.realm.global, step, tracer);
  }

  load() {
    if (this.compileError) throw this.compileError;
    if (!this.realm) {
      const context = vm.createContext(nodeGlobals((code) => this.exit(code)));
      // In a graded file, the judge wraps each top-level statement in a `catch` that calls this.
      context.kataPassOver = (thrown) => {
        this.passedOver ??= { thrown };
        return missingModule(thrown) ? throwingWhenUsed(thrown) : [];
      };
      const libraries = new Libraries(context, this.source);
      libraries.defineGlobals(this.otherWords);
      const global = OWN_GLOBAL.runInContext(context);
      context.global = global;
      context.structuredClone = cloningInto(global);
      global.Error.stackTraceLimit = MAX_FRAMES;
      this.realm = { context, global, libraries, ownArray: global.Array };
    }
    this.run ??= this.topLevel();
    const start = performance.now();
    const module = { exports: {} };
    this.realm.context.require = requiring(dirname(this.path), this.realm.libraries);
    [this.isLoading, this.passedOver] = [true, undefined];
    const declared = this.run(module, module.exports).call(module.exports);
    this.isLoading = false;
    const loaded = { declared, exported: module.exports };
    const isCostly = performance.now() - start > CHEAP_LOAD_MS && this.variant === 0;
    if (this.keepsGlobals || isCostly) this.kept = loaded;
    return loaded;
  }

  /** The function, and the object to call it on. */
  find({ declared, exported }) {
    const ownClass = declared?.Solution || exported?.Solution || exported;
    const owners = [declared, exported, ownClass?.prototype, ownClass, this.realm.context];
    for (const owner of owners.filter(Boolean)) {
      const isIt = (name) => plain(name) === plain(this.name) && typeof owner[name] === "function";
      const name = Object.getOwnPropertyNames(owner).find(isIt);
      if (name) return [owner[name], owner === ownClass?.prototype ? new ownClass() : owner];
    }
    if (typeof exported === "function" && !String(exported).startsWith("class")) return [exported];
    this.isLoading = Boolean(this.passedOver);
    throw this.passedOver ? this.passedOver.thrown : new CompileError("missing", ...this.declared);
  }

  exit(code = 0) {
    if (this.isLoading) throw new Error(`it calls process.exit(${code})`);
    process.exit(code);
  }

  call(input) {
    const loaded = this.kept ?? this.load();
    const [solve, owner] = this.find(loaded);
    const TreeNode = loaded.declared?.TreeNode || this.realm.context.TreeNode;
    const ListNode = loaded.declared?.ListNode || this.realm.context.ListNode;
    const args = wire.readAll(input, this.params, this.realm.ownArray, { TreeNode, ListNode });
    const result = Reflect.apply(solve, owner, args);
    return wire.write(this.inPlace < 0 ? result : args[this.inPlace], this.answer);
  }

  reply(input, variant, steps, keepsGlobals) {
    this.choose(variant);
    this.keepsGlobals = keepsGlobals;
    this.stepsLeft = steps || Infinity;
    this.mostFrames = Math.max(LEAST_FRAMES, Math.ceil(steps / STEPS_PER_FRAME));
    try {
      return ["A", this.call(input)];
    } catch (thrown) {
      const [tag, payload] = this.stepsLeft < 0 ? ["T", ""] : failure(thrown);
      return [tag === "C" && this.isLoading ? "U" : tag, payload];
    }
  }
}

module.exports = { Solution };
