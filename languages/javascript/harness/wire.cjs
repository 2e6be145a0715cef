// Converts between the judge's bytes (see src/value/wire.rs) and JavaScript's values.
"use strict";

const { inspect, types } = require("node:util");

const NAMES = { i: "an integer", l: "an integer", f: "a number", b: "a boolean", c: "one character", s: "a string" };

class WrongType extends Error {}

const brief = (value) =>
  inspect(value, { depth: 0, maxArrayLength: 3, maxStringLength: 30, breakLength: Infinity });

/** Arrays are made with `OwnArray`, so that the solution's `instanceof Array` holds for them. */
function readAll(bytes, codes, OwnArray, { TreeNode, ListNode }) {
  let position = 0;
  const next = (size) => (position += size) - size;
  function read(code) {
    switch (code[0]) {
      case "i":
        return bytes.readInt32LE(next(4));
      case "l": {
        const number = bytes.readBigInt64LE(next(8));
        return Number.isSafeInteger(Number(number)) ? Number(number) : number;
      }
      case "f":
        return bytes.readDoubleLE(next(8));
      case "b":
        return bytes[next(1)] !== 0;
      case "c":
        return String.fromCodePoint(read("i"));
      case "s":
        return bytes.toString("utf8", next(read("i")), position);
      case "t": {
        const rows = Array.from({ length: read("i") }, () => [read("i"), read("i"), read("i")]);
        const nodes = rows.map(([val]) => new TreeNode(val));
        rows.forEach(([val, left, right], position) =>
          Object.assign(nodes[position], { val, left: nodes[left] ?? null, right: nodes[right] ?? null }),
        );
        return nodes[0] ?? null;
      }
      case "n":
        return read("[i").reduceRight((rest, val) => Object.assign(new ListNode(val), { val, next: rest }), null);
      case "?":
        return read("b") ? read(code.slice(1)) : null;
      default: {
        const [items, itemCode] = [new OwnArray(), code.slice(1)];
        for (let left = read("i"); left > 0; left--) items.push(read(itemCode));
        return items;
      }
    }
  }
  return codes.map(read);
}

const isList = (value) => typeof value === "object" && value?.[Symbol.iterator] && !types.isMap(value);

/** The codes inside a tuple's parentheses. */
function fieldCodes(code) {
  const codes = [];
  for (let start = 1, end = 1, depth = 0; end < code.length - 1; ) {
    const letter = code[end++];
    depth += (letter === "(") - (letter === ")");
    if (depth === 0 && !"[?".includes(letter)) {
      codes.push(code.slice(start, end));
      start = end;
    }
  }
  return codes;
}

/** Pairs each field of a tuple with its code. A checker may return just a string. */
function fields(value, codes, verb) {
  const isSentence = codes[0] === "s" && codes.at(-1).startsWith("[(");
  const tuple = isSentence && typeof value === "string" ? [value, []] : value;
  if (!Array.isArray(tuple) || tuple.length !== codes.length) {
    const wanted = isSentence ? "a string" : `an array of ${codes.length}`;
    throw new WrongType(`the answer ${verb} ${brief(value)} where ${wanted} is expected`);
  }
  return codes.map((code, position) => [tuple[position], code]);
}

function linkedValues(head, verb) {
  const numbers = new Map();
  for (let node = head; node !== null; node = node.next ?? null) {
    if (node?.val === undefined) {
      throw new WrongType(`the answer ${node === head ? verb : "holds"} ${brief(node)} where a ListNode is expected`);
    }
    if (numbers.has(node)) {
      const link = `node ${numbers.size} of the list leads back to node ${numbers.get(node)}`;
      throw new WrongType(`the answer has a cycle: ${link}`);
    }
    numbers.set(node, numbers.size + 1);
  }
  return Array.from(numbers.keys(), (node) => node.val);
}

function write(answer, answerCode) {
  let bytes = Buffer.allocUnsafe(256);
  let length = 0;
  /** Makes room, and gives its position. It may replace `bytes`, so it has to run first. */
  function next(size) {
    if (length + size > bytes.length) bytes = Buffer.concat([bytes], 2 * (length + size));
    return (length += size) - size;
  }
  function put(method, size, value) {
    const position = next(size);
    bytes[method](value, position);
  }
  function appendTree(root, verb) {
    // A loop over a map also visits what is added to it meanwhile.
    const positions = new Map(root === null ? [] : [[root, 0]]);
    const start = next(4);
    for (const node of positions.keys()) {
      if (node?.val === undefined) {
        throw new WrongType(`the answer ${node === root ? verb : "holds"} ${brief(node)} where a TreeNode is expected`);
      }
      append(node.val, "i", "holds");
      for (const child of [node.left ?? null, node.right ?? null]) {
        if (child !== null && !positions.has(child)) positions.set(child, positions.size);
        put("writeInt32LE", 4, positions.get(child) ?? -1);
      }
    }
    bytes.writeInt32LE(positions.size, start);
  }
  function append(value, code, verb) {
    const isInteger = typeof value === "bigint" || Number.isInteger(value);
    if (code[0] === "?") {
      // A checker or validator that returns nothing, or an empty reason, has no reason to give.
      const isPresent = value !== null && !(code[1] === "(" && (value ?? "") === "");
      put("writeUInt8", 1, Number(isPresent));
      if (isPresent) append(value, code.slice(1), verb);
    } else if (code[0] === "(") {
      for (const [field, fieldCode] of fields(value, fieldCodes(code), verb)) {
        append(field, fieldCode, "holds");
      }
    } else if (code === "t") {
      appendTree(value, verb);
    } else if (code === "n") {
      append(linkedValues(value, verb), "[i", verb);
    } else if (code === "f" && (typeof value === "number" || typeof value === "bigint")) {
      put("writeDoubleLE", 8, Number(value));
    } else if (code[0] === "[" && isList(value)) {
      const [items, itemCode] = [Array.from(value), code.slice(1)];
      put("writeInt32LE", 4, items.length);
      for (const item of items) {
        // Most of a long answer is small integers, which need none of the other tests.
        if (itemCode === "i" && typeof item === "number" && (item | 0) === item) put("writeInt32LE", 4, item);
        else append(item, itemCode, "holds");
      }
    } else if ((code === "i" || code === "l") && isInteger) {
      const bits = code === "i" ? 32 : 64;
      if (value < -(2 ** (bits - 1)) || value >= 2 ** (bits - 1)) {
        throw new WrongType(`the answer ${verb} a number that does not fit ${bits} bits`);
      }
      if (code === "i") put("writeInt32LE", 4, Number(value));
      else put("writeBigInt64LE", 8, BigInt(value));
    } else if (code === "b" && typeof value === "boolean") {
      put("writeUInt8", 1, Number(value));
    } else if (code === "c" && typeof value === "string" && /^\P{Surrogate}$/u.test(value)) {
      put("writeInt32LE", 4, value.codePointAt(0));
    } else if (code === "s" && typeof value === "string") {
      put("writeInt32LE", 4, Buffer.byteLength(value));
      put("write", Buffer.byteLength(value), value);
    } else {
      const wanted = NAMES[code] ?? "an array";
      throw new WrongType(`the answer ${verb} ${brief(value)} where ${wanted} is expected`);
    }
  }
  append(answer, answerCode, "is");
  return bytes.subarray(0, length);
}

module.exports = { WrongType, brief, readAll, write };
