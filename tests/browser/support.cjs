// What the tests of pages share. KATA names the binary; .ci/run shows the whole command.
const assert = require("node:assert/strict");
const { execFileSync, spawnSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { after, before } = require("node:test");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const desk = fs.mkdtempSync(path.join(os.tmpdir(), "pages-"));
let browser;

before(async () => {
  browser = await chromium.launch({
    executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-background-networking", "--disable-component-update"],
  });
});

after(async () => {
  await browser.close();
  fs.rmSync(desk, { recursive: true });
});

function write(name, text) {
  fs.mkdirSync(path.dirname(path.join(desk, name)), { recursive: true });
  fs.writeFileSync(path.join(desk, name), text);
}

/** What `kata` prints, which must end with `status`. */
function kata(words, status = 0) {
  const env = { ...process.env, KATA_CACHE_DIR: path.join(desk, "cache") };
  const run = spawnSync(path.resolve(process.env.KATA), words, { cwd: desk, env, encoding: "utf8" });
  assert.equal(run.status, status, run.stderr);
  return run.stdout;
}

/** Runs `look` on page.html, which must log nothing and load nothing but itself. */
async function visit(look) {
  const address = pathToFileURL(path.join(desk, "page.html")).href;
  const page = await browser.newPage();
  const surprises = [];
  page.on("console", (message) => surprises.push(message.text()));
  page.on("pageerror", (error) => surprises.push(error.message));
  page.on("request", (request) => request.url().startsWith(address) || surprises.push(request.url()));
  await page.goto(address);
  await look(page);
  await page.close();
  assert.deepEqual(surprises, []);
}

module.exports = { kata, visit, write };
