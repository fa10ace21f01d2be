import type { ModelStatus } from "../core/api/model-status.ts";

const CLEAR_LINE = "\r\u001B[2K";

interface Output {
  isTTY?: boolean;
  columns?: number;
  write(text: string): unknown;
  on(event: "error", listener: () => void): unknown;
}

interface Terminal {
  log: (line: string) => void;
  onProgress: (status: ModelStatus) => void;
}

/** Logs can quote a user, a model or a program, and none of them may drive the terminal. */
function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "");
}

function megabytes(bytes: number): string {
  return Math.round(bytes / 1e6).toLocaleString("en");
}

export function describeModel({ name, phase, progress, fault }: ModelStatus): string {
  if (phase === "none") return "Running without a model";
  if (phase === "ready") return `The model ${name} is ready`;
  if (phase === "failed") return `The model cannot be used. ${fault?.message} ${fault?.remedy}`;
  const doing = { downloading: "Downloading", converting: "Converting", loading: "Loading" }[phase];
  if (!progress?.total) return `${doing} ${name}`;
  const percent = Math.floor((100 * progress.done) / progress.total);
  return `${doing} ${name}: ${percent}% of ${megabytes(progress.total)} MB`;
}

/** Progress rewrites one line of a terminal. In a log file it takes a line for every tenth. */
export function openTerminal(output: Output): Terminal {
  let passing = "";
  let lastStep = "";
  let lastNote: string | undefined;
  // A closed terminal or pipe must not break off the shutdown that it causes.
  output.on("error", () => undefined);

  function log(line: string): void {
    output.write(`${passing && CLEAR_LINE}${printable(line)}\n${passing}`);
  }

  function onProgress(status: ModelStatus): void {
    if (status.note && status.note !== lastNote) log(status.note);
    lastNote = status.note;

    const { phase, progress } = status;
    if (output.isTTY && progress) {
      passing = printable(describeModel(status)).slice(0, (output.columns || 80) - 1);
      output.write(CLEAR_LINE + passing);
      return;
    }
    if (passing) output.write(CLEAR_LINE);
    passing = "";
    const tenth = progress && Math.floor((10 * progress.done) / progress.total);
    const step = `${status.name} ${phase} ${tenth}`;
    if (step !== lastStep) log(describeModel(status));
    lastStep = step;
  }

  return { log, onProgress };
}
