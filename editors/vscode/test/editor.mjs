// Starts code-server with kata.vsix installed, and drives it in Chromium.
// KATA names the binary, and CODE_SERVER the conda environment that has code-server. .ci/full shows the whole command.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { chromium } from "playwright-core";

// conda's own launcher takes the first Node on the PATH, and with Node 20 no extension starts.
const [NODE, ENTRY] = ["bin/node", "share/code-server/out/node/entry.js"].map((part) =>
  path.resolve(process.env.CODE_SERVER, part),
);
/** Only a test that is failing waits this long. */
const PATIENCE_MS = 90_000;
const SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "files.autoSave": "off",
  "telemetry.telemetryLevel": "off",
  "git.enabled": false,
  "security.workspace.trust.startupPrompt": "never",
  "typescript.disableAutomaticTypeAcquisition": true,
};

export class Editor {
  home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "editor-")));
  /** The folder that is opened. Its name has a space and an accent, which must survive every URI. */
  folder = path.join(this.home, "my café");
  /** Is first on the editor's PATH. */
  bin = path.join(this.home, "bin");
  env = {
    ...process.env,
    PATH: `${this.bin}${path.delimiter}${process.env.PATH}`,
    KATA_CACHE_DIR: path.join(this.home, "cache"),
    // Otherwise the editor takes its PATH from a login shell.
    VSCODE_CLI: "1",
    // With no marketplace, the editor does not look for updates to extensions.
    EXTENSIONS_GALLERY: "{}",
  };

  constructor() {
    for (const folder of [this.folder, this.bin]) fs.mkdirSync(folder);
  }

  /** `name` is relative to the opened folder. */
  write(name, text) {
    const file = path.resolve(this.folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text);
  }

  read(name) {
    return fs.readFileSync(path.resolve(this.folder, name), "utf8");
  }

  /** Runs kata as a terminal in the folder would. */
  kata(...words) {
    return execFileSync(path.resolve(process.env.KATA), words, { cwd: this.folder, env: this.env, encoding: "utf8" });
  }

  installKata() {
    fs.symlinkSync(path.resolve(process.env.KATA), path.join(this.bin, "kata"));
  }

  async open({ trusted = true, settings = {}, extensions = [], viewport = { width: 1440, height: 900 } } = {}) {
    this.write("../data/User/settings.json", JSON.stringify({ ...SETTINGS, ...settings }));
    const own = (name) => path.join(this.home, name);
    const places = [
      "--config",
      own("config.yaml"),
      "--user-data-dir",
      own("data"),
      "--extensions-dir",
      own("extensions"),
    ];
    const installs = [path.join(import.meta.dirname, "../kata.vsix"), ...extensions].flatMap((file) => [
      "--install-extension",
      file,
    ]);
    execFileSync(NODE, [ENTRY, ...places, ...installs], { env: this.env });
    const options = ["--auth", "none", "--bind-addr", "127.0.0.1:0", "--disable-telemetry", "--disable-update-check"];
    if (trusted) options.push("--disable-workspace-trust");
    // In a process group of its own, so that its extension host ends with it.
    this.server = spawn(NODE, [ENTRY, ...places, ...options], {
      env: this.env,
      detached: true,
      stdio: ["ignore", "pipe", "ignore"],
    });
    const address = await new Promise((resolve, reject) => {
      this.server.on("exit", () => reject(new Error("code-server did not start")));
      createInterface(this.server.stdout).on("line", (line) => {
        const found = line.match(/listening on (http:\S+)/);
        if (found) resolve(found[1]);
      });
    });
    this.browser = await chromium.launch({
      executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
      args: ["--disable-background-networking", "--disable-component-update"],
    });
    this.page = await this.browser.newPage({ viewport, permissions: ["clipboard-read", "clipboard-write"] });
    this.page.setDefaultTimeout(PATIENCE_MS);
    await this.page.goto(`${address}?folder=${encodeURIComponent(this.folder)}`);
    await this.activity("kata");
  }

  async close() {
    await this.browser?.close();
    if (this.server?.exitCode === null) {
      process.kill(-this.server.pid, "SIGKILL");
      await once(this.server, "exit");
    }
    fs.rmSync(this.home, { recursive: true, maxRetries: 5 });
  }

  /** Writes NAME.png into the folder that PICTURES names, if any, for a person to look at. */
  async picture(name) {
    if (process.env.PICTURES) await this.page?.screenshot({ path: path.join(process.env.PICTURES, `${name}.png`) });
  }

  /** Waits until the side bar says `text`. */
  async sidebar(text) {
    await this.page.locator(".sidebar", { hasText: text }).waitFor();
  }

  /** Opens a side bar, unless it is open. */
  async activity(name) {
    const tab = this.page.locator(".activitybar").getByRole("tab", { name: new RegExp(`^${name}`) });
    if ((await tab.getAttribute("aria-expanded")) !== "true") await tab.click();
  }

  /** A row of the side bar's tree. */
  row(name) {
    return this.page.locator(".sidebar").getByRole("treeitem", { name }).first();
  }

  async expand(name) {
    const isOpen = async () => (await this.row(name).getAttribute("aria-expanded")) === "true";
    await this.until(
      async () => (await isOpen()) || this.row(name).locator(".monaco-tl-twistie").click(),
      `${name} unfolded`,
    );
  }

  async pick(label) {
    await this.page.locator(".quick-input-list .label-name").getByText(label, { exact: true }).first().click();
  }

  /** Runs a command from the palette. */
  async command(title) {
    await this.page.locator(".command-center-center").click();
    await this.page.locator(".quick-input-box input").fill(`>${title}`);
    await this.pick(title);
  }

  get code() {
    return this.page.locator(".editor-group-container").first().locator(".editor-instance > .monaco-editor");
  }

  line(text) {
    return this.code.locator(".view-line", { hasText: text }).first();
  }

  /** Puts `text` in place of the file's. It is pasted, since the editor would add brackets and indents to typing. */
  async type(text) {
    await this.page.locator(".editor-group-container").first().locator(".tab.active").click();
    await this.page.evaluate(`navigator.clipboard.writeText(${JSON.stringify(text)})`);
    await this.page.keyboard.press("Control+A");
    await this.page.keyboard.press("Control+V");
    await this.page.locator(".tab.active.dirty").waitFor();
    await this.page.keyboard.press("Control+Home");
  }

  async save() {
    await this.page.keyboard.press("Control+S");
  }

  async status(text) {
    await this.page.locator('[id="katajudge.kata.verdict"]', { hasText: text }).waitFor();
  }

  notification(text) {
    return this.page.locator(".notification-list-item", { hasText: text }).first();
  }

  /** Waits until `find` gives something. */
  async until(find, what) {
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await this.page.waitForTimeout(100)) {
      const found = await find();
      if (found) return found;
    }
    throw new Error(`never saw ${what}`);
  }

  /** The webview that shows `text`. A new page is a new frame, so each is looked for anew. */
  panel(text) {
    return this.until(async () => {
      for (const frame of this.page.frames()) {
        // VS Code loads a page in a hidden frame, and then renames that frame.
        const shows = async () =>
          (await (await frame.frameElement()).getAttribute("id")) === "active-frame" &&
          (await frame.getByText(text).first().isVisible());
        if (await shows().catch(() => false)) return frame;
      }
      return undefined;
    }, `a panel with ${text}`);
  }

  /** Presses a button of the panel that shows `text`. */
  async press(label, text) {
    await this.until(async () => {
      const button = (await this.panel(text)).getByRole("button", { name: label });
      // The frame may be replaced before the click, and then the new one is tried.
      return button.click({ timeout: 5000 }).then(
        () => true,
        () => false,
      );
    }, `the button ${label}`);
  }

  /** Sets a breakpoint on the line that holds `text`, or takes it away. */
  async toggleBreakpoint(text) {
    await this.line(text).click();
    await this.page.keyboard.press("F9");
  }

  /** Waits until the line that holds `text` has a mark across it, which `selector` finds. */
  async marks(text, selector) {
    // A debugger that stops in the middle of a line puts an arrow there, which becomes part of the line's text.
    const characters = [...text.replaceAll(" ", "")].map((it) => it.replace(/\W/, "\\$&"));
    const withArrow = new RegExp(characters.join("\\W*"));
    const isLevel = async () => {
      const [line, mark] = [
        await this.line(withArrow).boundingBox(),
        await this.code.locator(selector).first().boundingBox(),
      ];
      return line && mark && Math.abs(line.y - mark.y) < line.height / 2;
    };
    await this.until(isLevel, `${selector} on ${text}`);
  }

  /** Waits until the debugger has stopped on the line that holds `text`, and gives the value of `expression` there. */
  async valueAtStop(text, expression) {
    await this.marks(text, ".debug-top-stack-frame-line");
    await this.command("Debug Console: Focus on Debug Console View");
    await this.page.locator(".repl-input-wrapper").click();
    await this.page.keyboard.insertText(expression);
    await this.page.keyboard.press("Enter");
    const asked = this.page.locator(".repl .monaco-list-row", { hasText: expression }).last();
    await asked.waitFor();
    const answer = `.repl .monaco-list-row[data-index="${Number(await asked.getAttribute("data-index")) + 1}"] .evaluation-result`;
    return this.page.locator(answer).textContent();
  }

  async stopDebugging() {
    await this.page.locator(".debug-toolbar .codicon-debug-stop").click();
    await this.page.locator(".debug-toolbar").waitFor({ state: "hidden" });
  }
}

/** Gives `story` an editor, and a function to run each step with. A step needs those before it, so a failure ends the story. */
export function inEditor(name, story) {
  test(name, async (context) => {
    const editor = new Editor();
    context.after(() => editor.close());
    await story(editor, async (title, work) => {
      let hasPassed = false;
      await context.test(title, async () => {
        await work().finally(() => editor.picture(title.replace(/\W+/g, "-")));
        hasPassed = true;
      });
      if (!hasPassed) throw new Error("the later steps were not run");
    });
  });
}
