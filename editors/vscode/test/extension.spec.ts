import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { ROOT, test, Z80CHECK } from "./workbench";

const PLAYER = `; Moves right by B, and stops at the edge.
MoveRight:
    add a,b
    ret nc
    ld a,255
    ret

; Starts a new game.
; Destroys: a
ResetScore:
    ld a,0
    ld (score),a
    ld (score+1),a
    ret

score equ $C000
`;

const CONTRACT = `contract move "Moves right, and stops at the edge."
entry MoveRight
input x: u8 in a
input speed: u8(0..8) in b
output moved: u8 in a
clobbers f
expect moved = min(x + speed, 255)   // It must not wrap.
`;

const PROJECT = `build = "echo built >> builds.txt"
[[routine]]
file = "player.asm"
contract = "move.contract"
[[routine]]
file = "collision.asm"
`;

test("a fault is underlined as it is typed, and the actions work", async ({ workbench, page }) => {
  workbench.write("player.asm", PLAYER);
  workbench.write("move.contract", CONTRACT);
  workbench.write("collision.asm", readFileSync(join(ROOT, "examples/collision/first-draft.asm"), "utf8"));
  workbench.write("z80check.toml", PROJECT);
  await workbench.start({ "z80check.path": Z80CHECK });
  await expect(workbench.status).toContainText("1 failed, 1 proved");

  await test.step("costs", async () => {
    await workbench.open("player.asm");
    // 4 + 11, and 4 + 5 + 7 + 10.
    await expect(workbench.lens("proved")).toContainText("15 to 26 T-states");
    await expect(workbench.lens("no contract")).toContainText("43 T-states");
    await expect(workbench.line("ret nc")).toContainText("11/5 T");
  });

  await test.step("typing", async () => {
    await workbench.replaceLine(5, "    ld a,254");
    await expect(workbench.status).toContainText("2 failed");
    await expect(workbench.lens("failed")).toBeVisible();
    await expect(workbench.editor.locator(".squiggly-error")).toHaveCount(1);
    await workbench.goTo(5, 6);
    await workbench.command("Show or Focus Hover");
    await expect(page.locator(".monaco-hover", { hasText: "wrong result" })).toContainText("x = 248, speed = 8");
    await workbench.photograph("vscode");
    await page.keyboard.press("Escape");
    expect(readFileSync(join(workbench.folder, "player.asm"), "utf8")).toBe(PLAYER);
    await workbench.replaceLine(5, "    ld a,255");
    await expect(workbench.editor.locator(".squiggly-error")).toHaveCount(0);
    await expect(workbench.lens("proved")).toBeVisible();
    await workbench.goTo(2, 3);
    await workbench.command("Show or Focus Hover");
    await expect(page.locator(".monaco-hover", { hasText: "PROVED" })).toContainText("Stack: 0 bytes");
    await workbench.photograph("hover");
    await page.keyboard.press("Escape");
  });

  await test.step("the build runs on save, once the workspace is trusted", async () => {
    const builds = join(workbench.folder, "builds.txt");
    await page.keyboard.press("Control+s");
    await expect(page.locator(".notifications-toasts")).toContainText("not in a trusted workspace");
    expect(existsSync(builds)).toBe(false);
    await workbench.command("Manage Workspace Trust");
    await page
      .getByRole("button", { name: /^Trust$|^Trust,/ })
      .first()
      .click();
    await expect(page.locator(".statusbar")).not.toContainText("Restricted Mode");
    await page
      .locator(".monaco-modal-editor-block")
      .getByRole("button", { name: /^Close/ })
      .first()
      .click();
    await workbench.open("player.asm");
    await expect(async () => {
      await page.keyboard.press("Control+s");
      expect(existsSync(builds)).toBe(true);
    }).toPass({ timeout: 40_000 });
    await workbench.command("Clear All Notifications");
  });

  await test.step("optimising", async () => {
    await expect(workbench.lens("proved")).toBeVisible();
    await workbench.goTo(2);
    await workbench.act("Optimise MoveRight for size");
    await expect(page.locator(".notifications-toasts")).toContainText("MoveRight now takes");
    await expect(workbench.line("ld a,255")).toHaveCount(0);
    await expect(workbench.lens("proved")).not.toContainText("15 to 26");
    await workbench.command("Clear All Notifications");
  });

  await test.step("contracts", async () => {
    await workbench.open("move.contract");
    const colour = (text: string) =>
      workbench.editor
        .getByText(text)
        .first()
        .evaluate((word) => getComputedStyle(word).color);
    await expect(async () => {
      expect(new Set(await Promise.all(["expect", "must not wrap", "Moves right", "255"].map(colour))).size).toBe(4);
    }).toPass({ timeout: 40_000 });
    await workbench.replaceLine(2, "entry Mo");
    await page.keyboard.press("Control+Space");
    await expect(page.locator(".suggest-widget")).toContainText("MoveRight");
    await expect(workbench.editor.locator(".squiggly-error")).toHaveCount(1);
    await workbench.photograph("contract");
    await page.keyboard.press("Enter");
    await expect(workbench.editor.locator(".squiggly-error")).toHaveCount(0);
    await page.keyboard.press("F12");
    await expect(page.locator(".tab.active")).toContainText("player.asm");
  });

  await test.step("a picture", async () => {
    await workbench.open("collision.asm");
    await workbench.goTo(34, 6);
    await workbench.act("Open the picture of wrong result on touching-edges");
    const report = page.frameLocator("iframe.webview").frameLocator("#active-frame");
    await expect(report.locator("body")).toContainText("touching-edges");
    await expect(report.locator("svg").first()).toBeVisible();
    await workbench.photograph("picture");
  });
});

test("it says when z80check or Java is missing", async ({ workbench, page }) => {
  workbench.write("player.asm", PLAYER);
  await workbench.start({ "z80check.path": "/no/such/z80check" }, { JAVA_HOME: "/no/such/jdk" });
  await expect(page.locator(".notifications-toasts")).toContainText('z80check was not found as "/no/such/z80check"');
  await expect(workbench.status).toContainText("not running");
  workbench.write("../data/Machine/settings.json", JSON.stringify({ "z80check.path": Z80CHECK }));
  await expect(page.locator(".notifications-toasts")).toContainText("Java was not found");
});
