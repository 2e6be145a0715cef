// Writes a traced solution's values in the form that src/trace/datum.rs reads, without running any
// of its code.
"use strict";

const { types } = require("node:util");

const MAX_TEXT_BYTES = 4000;
const MAX_ITEMS = 500;
const MAX_NESTING = 6;
const MAX_VARIABLES = 24;

// In the order of the same list in src/trace/recording.rs.
const [SUCCESS, FAILURE, ZERO, NOTHING, UNKNOWN, RAISED] = [0, 1, 2, 3, 4, 5];
const TOO_LARGE = Symbol("too large");

const isObject = (value) => typeof value === "object" && value !== null;
const isList = (value) => Array.isArray(value) || types.isTypedArray(value);
const className = (value) => Object.getPrototypeOf(value)?.constructor?.name ?? "Object";
const isNode = (value) => "val" in value && ("left" in value || "next" in value);

/** A getter is code, so only plain fields are read. */
function fields(object) {
  const descriptors = Object.entries(Object.getOwnPropertyDescriptors(object));
  const plain = descriptors.filter(([, field]) => "value" in field && typeof field.value !== "function");
  return plain.map(([name, field]) => [name, field.value]);
}

/** The tag, length and items of a collection, and nothing for any other value. */
function collection(value) {
  if (!isObject(value)) return undefined;
  if (isList(value)) return ["", value.length, value];
  if (types.isSet(value)) return ["set", value.size, value];
  if (types.isMap(value)) return ["map", value.size, value];
  if (className(value) !== "Object" || isNode(value)) return undefined;
  const length = Object.keys(value).length;
  return ["map", length, length > MAX_ITEMS ? [] : fields(value)];
}

function ending(result) {
  if (result === undefined) return NOTHING;
  if (typeof result === "number" || typeof result === "bigint") {
    const isFailure = [-1, Infinity, Number.MAX_SAFE_INTEGER].includes(Number(result));
    return Number(result) === 0 ? ZERO : isFailure ? FAILURE : SUCCESS;
  }
  if (result === null || typeof result === "boolean") return result ? SUCCESS : FAILURE;
  const length = collection(result)?.[1];
  return length === undefined ? UNKNOWN : length > 0 ? SUCCESS : FAILURE;
}

const identities = new WeakMap();
let nodesSeen = 0;

function identity(node) {
  if (!isObject(node)) return 0;
  if (!identities.has(node)) identities.set(node, ++nodesSeen);
  return identities.get(node);
}

function written(value, nesting) {
  if (typeof value === "string" && value.length > MAX_TEXT_BYTES) throw TOO_LARGE;
  if (typeof value === "number" || typeof value === "bigint") {
    return Number.isSafeInteger(Number(value)) ? `${value}` : `{"number":"${value}"}`;
  }
  if (!isObject(value)) return JSON.stringify(value ?? null) ?? '{"words":"_"}';
  const [tag, length, items] = collection(value) ?? [];
  if (!items) {
    const { val, left, right } = isNode(value) ? Object.fromEntries(fields(value)) : {};
    if (typeof val !== "number") return '{"words":"_"}';
    return JSON.stringify("left" in value ? { node: [val, ...[value, left, right].map(identity)] } : { words: `ListNode(${val})` });
  }
  if (length > MAX_ITEMS || nesting > MAX_NESTING) throw TOO_LARGE;
  const texts = [];
  let size = 0;
  for (const item of items) {
    texts.push(written(item, nesting + 1));
    size += texts.at(-1).length + 1;
    // The size is estimated from the first item, so that a long list is given up early.
    if (size * (texts.length === 1 ? length : 1) > MAX_TEXT_BYTES) throw TOO_LARGE;
  }
  return tag ? `{"${tag}":[${texts}]}` : `[${texts}]`;
}

function attempt(value) {
  try {
    return written(value, 0);
  } catch (thrown) {
    if (thrown !== TOO_LARGE) throw thrown;
    return undefined;
  }
}

function bounded(value) {
  const text = attempt(value);
  if (text !== undefined) return text;
  const last = isList(value) ? attempt(value[value.length - 1]) : undefined;
  return `{"cut":[${[collection(value)?.[1] ?? value.length, last].filter(Boolean)}]}`;
}

/** An object of the solution's own class stands for its fields. Functions are left out. */
function withFields([name, value]) {
  if (typeof value === "function") return [];
  const isOwn = isObject(value) && !isNode(value) && (name === "&this" || !collection(value));
  if (!isOwn) return [[name, value]];
  const named = fields(value).filter(([field]) => /^[\w$]+$/.test(field));
  return named.map(([field, inner]) => [`${name}.${field}`, inner]);
}

/** The `same` lines, for each list that holds another variable's list, or one list twice. */
function aliases(variables) {
  const lists = variables.filter(([name, value]) => name && isList(value));
  return lists.flatMap(([holder, items]) => {
    if (items.length > MAX_ITEMS || !isList(items[0])) return [];
    const held = lists.find(([, list]) => items.includes(list));
    const item = held ? held[1] : items[0];
    const count = items.filter((other) => other === item).length;
    return held || count > 1 ? [`\nsame\t${holder}\t${held?.[0] ?? ""}\t${items.indexOf(item)}\t${count}`] : [];
  });
}

/** Names and values, each after a tab, and then any `same` lines. */
function view(named) {
  const variables = named.flatMap((pair) => (pair[0] ? withFields(pair) : [pair]));
  const shown = variables.slice(0, MAX_VARIABLES);
  const texts = shown.map(([name, value]) => `\t${name}\t${bounded(value)}`);
  return [...texts, ...aliases(shown)].join("");
}

module.exports = { NOTHING, RAISED, SUCCESS, UNKNOWN, ending, isObject, view };
