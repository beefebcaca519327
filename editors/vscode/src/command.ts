import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { promisify } from "node:util";
import type { Executable } from "vscode-languageclient/node";
import which from "which";

/** Finds z80check and tries it. The error says what is missing, and how to mend that. */
export async function findServer(setting: string, folder: string | undefined): Promise<Executable> {
  const isPath = /[/\\]/.test(setting);
  const wanted = isPath ? resolve(folder ?? homedir(), setting.replace(/^~(?=[/\\])/, homedir())) : setting;
  const found = await which(wanted, { nothrow: true });
  if (found === null) {
    throw new Error(`z80check was not found as "${setting}". Install it, and put it on the PATH or set z80check.path.`);
  }
  // Windows starts a batch file only through its shell.
  const shell = process.platform === "win32";
  const command = shell ? `"${found}"` : found;
  try {
    await promisify(execFile)(command, ["--version"], { shell });
  } catch (error) {
    throw new Error(explain((error as { stderr?: string }).stderr || String(error)));
  }
  return { command, args: ["lsp"], options: { shell } };
}

function explain(output: string): string {
  return /UnsupportedClassVersionError|Could not find or load main class @/.test(output)
    ? "z80check needs Java 17 or later. Install a newer JDK, or set JAVA_HOME."
    : `z80check cannot start: ${output.trim().replace(/^z80check: /, "")}`;
}
