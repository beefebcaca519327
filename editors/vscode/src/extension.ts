import { readFile } from "node:fs/promises";
import * as vscode from "vscode";
import { LanguageClient, type Middleware, State } from "vscode-languageclient/node";
import { findServer } from "./command";
import { Status, type Tidings } from "./status";

let client: LanguageClient | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const status = new Status();
  const log = vscode.window.createOutputChannel("z80check", { log: true });
  let starting = Promise.resolve();
  const restart = () => {
    starting = starting.then(() => start(status, log));
    return starting;
  };
  context.subscriptions.push(
    status,
    log,
    vscode.commands.registerCommand("z80check.restart", restart),
    vscode.commands.registerCommand("z80check.showLog", () => log.show()),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeWorkspaceFolders(restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("z80check") && restart()),
  );
  await restart();
}

export async function deactivate(): Promise<void> {
  const stopping = client;
  client = undefined;
  // One that has crashed, or never started, cannot be shut down.
  await stopping?.dispose().catch(() => undefined);
}

async function start(status: Status, log: vscode.LogOutputChannel): Promise<void> {
  await deactivate();
  status.show({ busy: true, failing: false, text: "starting" });
  const settings = vscode.workspace.getConfiguration("z80check");
  const isTrusted = vscode.workspace.isTrusted;
  // A relative path must not lead into a folder that is not trusted.
  const folder = isTrusted ? vscode.workspace.workspaceFolders?.[0]?.uri.fsPath : undefined;
  try {
    client = new LanguageClient("z80check", await findServer(settings.get("path", "z80check"), folder), {
      documentSelector: [settings.get("files", ""), "**/*.contract", "**/z80check.toml"].map((pattern) => ({
        scheme: "file",
        pattern,
      })),
      initializationOptions: { trusted: isTrusted },
      outputChannel: log,
      middleware,
    });
    client.onNotification("z80check/status", (tidings: Tidings) => status.show(tidings));
    client.onDidChangeState(({ newState }) => newState === State.Stopped && status.showStopped());
    await client.start();
  } catch (error) {
    status.showStopped();
    void complain(error instanceof Error ? error.message : String(error));
  }
}

async function complain(message: string): Promise<void> {
  if (await vscode.window.showErrorMessage(message, "Open Settings")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "z80check.path");
  }
}

/** A report opens beside the code, since a browser cannot reach the files of a remote workspace. */
const middleware: Middleware = {
  window: {
    async showDocument(params, token, next) {
      if (!params.external) {
        return next(params, token) as Promise<{ success: boolean }>;
      }
      const page = await readFile(vscode.Uri.parse(params.uri).fsPath, "utf8");
      const options = { enableScripts: true, localResourceRoots: [] };
      vscode.window.createWebviewPanel("z80check", "z80check", vscode.ViewColumn.Beside, options).webview.html = page;
      return { success: true };
    },
  },
};
