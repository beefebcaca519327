import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

export const ROOT = resolve(__dirname, "../../..");
export const Z80CHECK = process.env.Z80CHECK ?? join(ROOT, "z80check");

/** A code-server of its own, with the packed extension, and what a user does in it. */
export class Workbench {
  private readonly home = mkdtempSync(join(tmpdir(), "z80check-vscode-"));
  readonly folder = join(this.home, "game");
  private server: ChildProcess | undefined;

  constructor(readonly page: Page) {}

  write(name: string, text: string): void {
    const file = resolve(this.folder, name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }

  async start(settings: object, environment: NodeJS.ProcessEnv = {}): Promise<void> {
    const quiet = {
      "workbench.startupEditor": "none",
      "workbench.secondarySideBar.defaultVisibility": "hidden",
      "workbench.colorTheme": "Default Light Modern",
      "editor.minimap.enabled": false,
      "editor.hover.above": false,
      "editor.occurrencesHighlight": "off",
      "security.workspace.trust.banner": "never",
      "files.autoSave": "off",
      "chat.disableAIFeatures": true,
      "extensions.ignoreRecommendations": true,
      "security.workspace.trust.startupPrompt": "never",
    };
    this.write("../data/User/settings.json", JSON.stringify(quiet));
    this.write("../data/Machine/settings.json", JSON.stringify(settings));
    const flags = [
      `--user-data-dir=${this.home}/data`,
      `--extensions-dir=${this.home}/extensions`,
      `--config=${this.home}/config.yaml`,
    ];
    // With no gallery, the editor asks no other host for anything.
    const env = { ...process.env, ...environment, EXTENSIONS_GALLERY: "{}" };
    execFileSync("code-server", [...flags, "--install-extension", join(__dirname, "../target/z80check.vsix")], { env });
    const local = ["--auth=none", "--bind-addr=127.0.0.1:0", "--disable-telemetry", "--disable-update-check"];
    const server = spawn("code-server", [...flags, ...local], {
      env,
      detached: true,
      stdio: ["ignore", "pipe", "ignore"],
    });
    this.server = server;
    for await (const line of createInterface(server.stdout)) {
      const address = /listening on (http:\S+)/.exec(line)?.[1];
      if (address) {
        await this.page.goto(`${address}?folder=${encodeURIComponent(this.folder)}`);
        server.stdout.resume();
        return;
      }
    }
    throw new Error("code-server ended before it listened");
  }

  async stop(): Promise<void> {
    await this.page.close();
    if (this.server?.pid && this.server.exitCode === null) {
      process.kill(-this.server.pid);
      await once(this.server, "exit");
    }
    rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }

  get status(): Locator {
    return this.page.locator(".statusbar-item", { hasText: "z80check:" });
  }

  get editor(): Locator {
    return this.page.locator(".editor-group-container.active .monaco-editor").first();
  }

  lens(text: string | RegExp): Locator {
    return this.editor.locator(".codelens-decoration", { hasText: text });
  }

  line(text: string | RegExp): Locator {
    return this.editor.locator(".view-line", { hasText: text });
  }

  async open(name: string): Promise<void> {
    await this.page.locator(".explorer-folders-view").getByText(name, { exact: true }).dblclick();
    await expect(this.page.locator(".tab.active", { hasText: name })).toBeVisible();
  }

  async command(title: string): Promise<void> {
    await this.page.keyboard.press("F1");
    await this.page.locator(".quick-input-box input").fill(`>${title}`);
    await this.page.locator(".quick-input-list .monaco-list-row", { hasText: title }).first().click();
  }

  async goTo(line: number, column = 1): Promise<void> {
    await this.page.keyboard.press("Control+g");
    await this.page.locator(".quick-input-box input").fill(`:${line}:${column}`);
    await expect(this.page.locator(".quick-input-list")).toContainText(`line ${line}`, { ignoreCase: true });
    await this.page.keyboard.press("Enter");
  }

  async replaceLine(line: number, text: string): Promise<void> {
    await this.goTo(line);
    await this.page.keyboard.press("Shift+End");
    await this.page.keyboard.insertText(text);
  }

  /** The menu ignores the mouse until that has moved. */
  async act(title: string): Promise<void> {
    await this.page.keyboard.press("Control+.");
    const item = this.page.locator(".action-widget .monaco-list-row", { hasText: title });
    await item.hover({ force: true });
    await item.click();
  }

  async photograph(name: string): Promise<void> {
    await this.page.screenshot({ path: join(__dirname, `../target/screenshots/${name}.png`) });
  }
}

export const test = base.extend<{ workbench: Workbench }>({
  workbench: async ({ page }, use, info) => {
    const workbench = new Workbench(page);
    await use(workbench);
    if (info.status !== info.expectedStatus) {
      await workbench.photograph("failure");
      cpSync(join(workbench.folder, "../data/logs"), info.outputPath("logs"), { recursive: true });
    }
    await workbench.stop();
  },
});
