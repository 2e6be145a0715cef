// The judge's requests and the replies to them (see src/process/worker.rs).
"use strict";

const fs = require("node:fs");

const REQUESTS = 3;
const REPLIES = 5;

function send(tag, payload) {
  const frame = Buffer.concat([Buffer.from(`${tag}size`), Buffer.from(payload)]);
  frame.writeUInt32LE(frame.length - 5, 1);
  fs.writeFileSync(REPLIES, frame);
}

function read(length) {
  const bytes = Buffer.alloc(length);
  for (let filled = 0; filled < length; ) {
    const count = fs.readSync(REQUESTS, bytes, filled, length - filled, null);
    if (count === 0) process.exit(0);
    filled += count;
  }
  return bytes;
}

/** The inputs of the next request, each behind its length. */
const readRequest = () => read(read(20).readUInt32LE(16));

module.exports = { readRequest, send };
