// Converts between JSON, in which a tree is a list in level order, and the judge's bytes.
"use strict";

const wire = require("./wire.cjs");

/** As in src/value/wire.rs. Without a limit, a cycle would be followed for ever. */
const MAX_NODES = 2_000_000;

/** In JSON and in the judge's bytes, a linked list is a list of ints. */
const unlinked = (code) => code.replace("n", "[i");

function built(value, code) {
  if (value === null) return null;
  if (code[0] === "?") return built(value, code.slice(1));
  if (code[0] === "[") return value.map((item) => built(item, code.slice(1)));
  if (code === "l") return BigInt(value);
  if (code === "f" && typeof value === "string") return floatIn(value);
  if (code !== "t") return value;
  const items = value.map((val) => (val === null ? null : { val }));
  const nodes = items.filter(Boolean);
  items.slice(1).forEach((child, slot) => (nodes[slot >> 1][slot % 2 ? "right" : "left"] = child));
  return nodes[0] ?? null;
}

function floatIn(text) {
  if (Number.isNaN(Number(text)) && text !== "NaN") throw new RangeError();
  return Number(text);
}

/** `text` is an object with a value for each of the types in `codes`. */
function toWire(text, codes) {
  // A long would lose digits as a number, so it is read as a string.
  const exact = text.replace(/"(?:[^"\\]+|\\.)*"|(-?\d[\d.eE+-]{15,})/g, (token, long) => (long ? `"${long}"` : token));
  const values = Object.values(JSON.parse(exact));
  if (values.length !== codes.length) throw new RangeError();
  return Buffer.concat(codes.map(unlinked).map((code, at) => wire.write(built(values[at], code), code)));
}

function levelOrder(root) {
  const queue = [root];
  for (const node of queue) {
    if (queue.length > 2 * MAX_NODES) throw new wire.WrongType("the answer is no tree: it has a cycle");
    if (node) queue.push(node.left, node.right);
  }
  while (queue.at(-1) === null) queue.pop();
  return queue.map((node) => node && node.val);
}

/** With a point or an exponent, or as a string if JSON has no number for it. */
function speltFloat(number) {
  if (!Number.isFinite(number)) return `"${number}"`;
  return Object.is(number, -0) ? "-0.0" : String(number).replace(/^-?\d+$/, "$&.0");
}

function spelt(value, code) {
  if (code[0] === "?") return value === null ? "null" : spelt(value, code.slice(1));
  if (code[0] === "[") return `[${value.map((item) => spelt(item, code.slice(1)))}]`;
  if (code === "f") return speltFloat(value);
  return code === "l" ? String(value) : JSON.stringify(code === "t" ? levelOrder(value) : value);
}

function fromWire(bytes, code) {
  const [answer] = wire.readAll(bytes, [unlinked(code)], Array, { TreeNode: class {} });
  return spelt(answer, unlinked(code));
}

module.exports = { fromWire, toWire };
