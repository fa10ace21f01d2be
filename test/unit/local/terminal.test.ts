import { expect, it } from "vitest";
import type { ModelStatus } from "../../../src/core/api/model-status.ts";
import { openTerminal } from "../../../src/local/terminal.ts";

const model = { id: "embedded", name: "Tiny", ready: false, small: true };

function downloading(percent: number): ModelStatus {
  return { ...model, phase: "downloading", progress: { done: percent * 1e7, total: 1e9 } };
}

function capture(isTTY: boolean) {
  const written: string[] = [];
  const terminal = openTerminal({ isTTY, write: (text) => written.push(text), on: () => {} });
  return { ...terminal, text: () => written.join("") };
}

it("writes a line for every tenth of a download to a log file", () => {
  const { onProgress, text } = capture(false);
  for (const percent of [0, 3, 9, 10, 15, 100]) onProgress(downloading(percent));
  onProgress({ ...model, phase: "ready", ready: true });
  expect(text().split("\n")).toEqual([
    "Downloading Tiny: 0% of 1,000 MB",
    "Downloading Tiny: 10% of 1,000 MB",
    "Downloading Tiny: 100% of 1,000 MB",
    "The model Tiny is ready",
    "",
  ]);
});

it("keeps progress on the last line of a terminal", () => {
  const { onProgress, log, text } = capture(true);
  onProgress(downloading(3));
  log("ready at a URL");
  onProgress(downloading(4));
  const visible = (line: string): string | undefined => line.split("\r\u001B[2K").at(-1);
  expect(text().split("\n").map(visible)).toEqual([
    "ready at a URL",
    "Downloading Tiny: 4% of 1,000 MB",
  ]);
});

it("lets no logged text drive the terminal", () => {
  const { log, text } = capture(true);
  log("a\u001B[2Jb\u0007\u009B\r\n\tc");
  expect(text()).toBe("a[2Jb\n\tc\n");
});
