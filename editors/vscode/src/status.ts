import * as vscode from "vscode";

/** What the server's notification `z80check/status` holds. */
export interface Tidings {
  busy: boolean;
  failing: boolean;
  text: string;
}

/** The item in the status bar. */
export class Status implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem("z80check", vscode.StatusBarAlignment.Left);

  constructor() {
    this.item.name = "z80check";
    this.item.show();
  }

  show({ busy, failing, text }: Tidings): void {
    const icon = busy ? "$(sync~spin) " : failing ? "$(error) " : "";
    this.item.text = `${icon}z80check: ${text || (busy ? "checking" : "no contracts")}`;
    this.item.tooltip = "Show the problems";
    this.item.command = "workbench.actions.view.problems";
  }

  showStopped(): void {
    this.item.text = "$(warning) z80check: not running";
    this.item.tooltip = "Start it again";
    this.item.command = "z80check.restart";
  }

  dispose(): void {
    this.item.dispose();
  }
}
