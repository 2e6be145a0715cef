// Serves the judge's requests (see src/process/worker.rs):
//   harness.cjs STACK_MIB HEAP_MIB SOURCE NAME IN_PLACE ANSWER PARAM...
// If the user's ulimit leaves the main thread too little stack, the judge does not set KATA_STACK_KIB.
// The work is then done on a second thread, which doubles the time that Node takes to start.
"use strict";

const { readRequest, reportOwnSignals, send } = require("./frames.cjs");

function serve(signature) {
  const { Solution } = require("./solution.cjs");
  const solution = new Solution(signature);
  reportOwnSignals();
  for (;;) {
    send("D", [1]);
    const inputs = readRequest();
    solution.forget();
    for (let start = 0, goesOn = true; start < inputs.length && goesOn; ) {
      const end = start + 4 + inputs.readUInt32LE(start);
      const [variant, steps, keepsGlobals] = [4, 8, 12].map((at) => inputs.readUInt32LE(start + at));
      const reply = solution.reply(inputs.subarray(start + 16, end), variant, steps, keepsGlobals);
      send(...reply);
      [start, goesOn] = [end, reply[0] === "A" || variant !== 0];
    }
  }
}

function supervise(Worker) {
  const [stackSizeMb, maxOldGenerationSizeMb] = process.argv.slice(2, 4).map(Number);
  const worker = new Worker(__filename, {
    workerData: process.argv.slice(4),
    resourceLimits: { stackSizeMb, maxOldGenerationSizeMb },
    // Forwarding these would make the pipe that prints go to non-blocking.
    stdout: true,
    stderr: true,
  });
  worker.on("error", (error) => {
    if (error.code !== "ERR_WORKER_OUT_OF_MEMORY") throw error;
    send("M", "");
  });
  worker.on("exit", (code) => process.exit(code));
}

if ("KATA_STACK_KIB" in process.env) {
  serve(process.argv.slice(4));
} else {
  const { Worker, isMainThread, workerData } = require("node:worker_threads");
  if (isMainThread) supervise(Worker);
  else serve(workerData);
}
