import type { Locator, Page, WebSocketRoute } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { EXAMPLES } from "../../web/home/examples.ts";
import { ProjectFolder } from "../support/project-folder.ts";
import { fenced, Hold, type ModelCall } from "../support/scripted-model.ts";
import {
  AVERAGE_SCRIPT,
  MEASURED_SCRIPT,
  HUNG_CASE,
  MEDIAN_SCRIPT,
  MEDIAN_TASK,
  REJECTED_CASE,
  RIGHT_MEDIAN,
  STATS_PROJECT,
} from "./cases.ts";
import { button, download, faultsOf, region, useApp, verdictOf } from "./use-app.ts";
import { slow } from "../support/slow.ts";

const app = useApp();

/** The first developer stops halfway through its proposal, until it is released. */
function holdFirstDeveloper(): Hold {
  const hold = new Hold();
  const propose = (call: ModelCall) => ({
    text: MEDIAN_SCRIPT.propose(call),
    hold: call.seat === "developer-1" ? hold : undefined,
  });
  app.model.use({ ...MEDIAN_SCRIPT, propose });
  onTestFinished(() => hold.release());
  return hold;
}

async function pressUntil(page: Page, key: string, target: Locator): Promise<void> {
  // Finding an element by its role takes longer than a key press, so it is found once.
  const element = await target.elementHandle();
  for (let presses = 0; presses < 150; presses++) {
    await page.keyboard.press(key);
    if (await element?.evaluate((node) => node === document.activeElement)) return;
  }
  throw new Error("The keyboard cannot reach it.");
}

test(
  "a task is asked, watched, inspected, replayed and followed up by keyboard",
  slow,
  async () => {
    const hold = holdFirstDeveloper();
    const page = await app.newPage();
    const transcript = region(page, "Transcript");
    await page.goto("/");
    await page.locator("textarea:focus").waitFor();
    await page.keyboard.insertText(MEDIAN_TASK);
    await page.keyboard.press("Enter");

    await transcript.getByText("Sort a copy, then take the middle.").waitFor();
    const jurors = page.getByRole("list", { name: "Jurors" }).getByRole("listitem");
    expect(await jurors.filter({ hasText: "Developer 1" }).innerText()).toContain("Speaking");
    await page
      .getByRole("grid")
      .getByLabel(/on T2: wrong/)
      .waitFor();
    expect(await faultsOf(page)).toEqual([]);
    hold.release();

    const verdict = await verdictOf(page, "Verified");
    await verdict.getByText("def median").waitFor();
    expect(await verdict.innerText()).toMatch(/def median[^]*Your tests: 1 of 1 passed[^]*tokens/);
    expect(await download(page, button(verdict, "Download solution.py"))).toContain("def median");
    expect(await faultsOf(page)).toEqual([]);

    const rows = page.getByRole("rowheader").getByRole("button");
    await pressUntil(page, "Tab", rows.first());
    await pressUntil(page, "ArrowDown", rows.filter({ hasText: "T2 ·" }));
    await pressUntil(page, "ArrowRight", page.getByRole("grid").getByLabel(/on T2: wrong/));
    await page.keyboard.press("Enter");
    expect(await page.getByRole("dialog").innerText()).toMatch(
      /Input\s+median\(\[4, 1, 3, 2\]\)\s+Expected\s+2\.5\s+Actual\s+3\s+Time/,
    );
    await page.keyboard.press("Escape");
    await page.locator("td button:focus").waitFor();

    await button(page, "Compare").press("Enter");
    expect(await page.getByRole("dialog").innerText()).toMatch(/returns 2\.5[^]*returns 3/);
    expect(await faultsOf(page)).toEqual([]);
    await page.keyboard.press("Escape");

    await button(page, "Replay").press("Enter");
    await verdict.waitFor({ state: "detached" });
    await page.getByRole("slider").press("End");
    await verdict.waitFor();
    await button(page, "End replay").press("Enter");

    app.model.use({ ...MEDIAN_SCRIPT, propose: fenced("python", RIGHT_MEDIAN) });
    await page
      .getByLabel("Follow-up", { exact: true })
      .fill("Now accept a tuple too. median((5,)) gives 5");
    await page.keyboard.press("Enter");
    await page.getByRole("navigation", { name: "Thread" }).waitFor();
    await verdictOf(page, "Verified");
    expect(await page.getByRole("grid").innerText()).toMatch(
      /median\(\[1, 2, 3\]\) → 2[^]*median\(\(5,\)\) → 5/,
    );
  },
);

test("a reload and a lost connection in mid-case lose and repeat nothing", slow, async () => {
  const hold = holdFirstDeveloper();
  const page = await app.openCase({ task: MEDIAN_TASK });
  const transcript = region(page, "Transcript");
  const halfSpoken = transcript.getByText("Sort a copy, then take the middle.");
  await halfSpoken.waitFor();

  let socket: WebSocketRoute | undefined;
  let down = false;
  await page.routeWebSocket(/socket/, async (route) => {
    socket = route;
    if (down) await route.close();
    else route.connectToServer();
  });
  await page.reload();
  await halfSpoken.waitFor();

  down = true;
  await socket?.close();
  await page.getByText("The connection was lost").waitFor();
  hold.release();
  await app.server.fetch(`/api${new URL(page.url()).pathname}?wait=45`);
  down = false;
  await button(await verdictOf(page, "Verified"), "Download solution.py").waitFor();

  const pieced = await transcript.textContent();
  await page.reload();
  await halfSpoken.waitFor();
  await expect.poll(() => transcript.textContent(), { timeout: 10_000 }).toBe(pieced);
  expect(await halfSpoken.count()).toBe(1);
});

test("the user speaks, adds, strikes and corrects tests, proposes, stops and resumes", async () => {
  const hold = holdFirstDeveloper();
  const page = await app.openCase({ task: MEDIAN_TASK });
  const transcript = region(page, "Transcript");
  const row = (input: string): Locator => page.getByRole("rowheader").filter({ hasText: input });
  const box = page.getByLabel("Message to the jury");
  async function send(mode: string, text: string): Promise<void> {
    await button(page, mode).click();
    await box.fill(text);
    await box.press("Control+Enter");
  }
  await row("median([7])").waitFor();

  await send("Speak", "Leave the list as it is.");
  await transcript.getByText("Leave the list as it is.").waitFor();
  await send("Add a test", "make it nice");
  await page.getByRole("alert").filter({ hasText: "No test could be read" }).waitFor();
  expect(await box.inputValue()).toBe("make it nice");
  await send("Add a test", "median([9, 1]) gives 5");
  await row("median([9, 1]) → 5").filter({ hasText: "Yours" }).waitFor();
  await send("Propose", RIGHT_MEDIAN.replaceAll("ordered", "mine"));
  await transcript.getByText("Your code is added as").waitFor();

  await row("median([5, -1, 3])").click();
  await button(page, "Strike it").click();
  await row("median([5, -1, 3])").filter({ hasText: "struck" }).waitFor();
  await row("median([7])").click();
  await button(page, "Correct it").click();
  await page.getByLabel("The corrected test").fill("assert median([8]) == 8");
  await button(page, "Save the test").click();
  await row("median([8]) → 8").filter({ hasText: "Yours" }).waitFor();

  await button(page, "Stop").click();
  await button(page, "Resume").waitFor();
  hold.release();
  await button(page, "Resume").click();
  const verdict = await verdictOf(page, "Verified");
  expect(await verdict.innerText()).toContain("Your tests: 3 of 3 passed");
  expect(app.model.calls.some(({ prompt }) => prompt.includes("Leave the list as it is."))).toBe(
    true,
  );
});

test("a hung jury asks with the real values, and the answer decides", slow, async () => {
  app.model.use({});
  const page = await app.openCase(HUNG_CASE);
  const question = await verdictOf(page, "Hung jury");
  expect(await question.innerText()).toMatch(/total\(\[\]\)[^]*returns 0[^]*Either\s+Neither/);
  expect(await faultsOf(page)).toEqual([]);

  await button(question, /^returns None/).click();
  const verdict = await verdictOf(page, "Verified");
  expect(await verdict.innerText()).toContain("if numbers else None");
});

test("a mistrial names its cause, and resumes with one click", slow, async () => {
  app.model.use(() => ({ status: 401 }));
  const page = await app.openCase({ task: MEDIAN_TASK });
  const mistrial = await verdictOf(page, "Mistrial");
  expect(await mistrial.innerText()).toContain("key");

  app.model.use({ propose: fenced("python", RIGHT_MEDIAN) });
  await button(mistrial, "Resume").click();
  await verdictOf(page, "Verified");
});

test("when every answer is rejected, the jury mends the closest", slow, async () => {
  app.model.use({ propose: fenced("python", "def double(n):\n    return n * 2") });
  const page = await app.openCase(REJECTED_CASE);
  await button(await verdictOf(page, "Rejected"), "Fix the closest").click();

  const verdict = await verdictOf(page, "Verified");
  expect(await verdict.locator("[data-change] code").allInnerTexts()).toEqual([
    "    return n * n",
    "    return n * 2",
  ]);
});

test("a folder comes back as a patch that applies to it, and its secret goes nowhere", async () => {
  app.model.use(AVERAGE_SCRIPT);
  using folder = new ProjectFolder(STATS_PROJECT);
  const page = await app.newPage();
  await page.goto("/");
  await page.getByLabel("Folder", { exact: true }).setInputFiles(folder.path);
  await button(page, /Left out/).click();
  expect(await region(page, "Project").innerText()).toMatch(
    /\.env is a file of secrets[^]*build\/ is ignored/,
  );
  expect(await page.getByLabel("Test command").inputValue()).toContain("unittest");

  await page.getByLabel("Test command").fill("python -m unittest test_stats");
  await page.getByLabel("Your task").fill("test_empty fails. Fix it.");
  await button(page, "Send to the jury").click();
  const verdict = await verdictOf(page, "Verified");
  expect(await region(page, "Transcript").innerText()).toMatch(
    /unittest test_stats[^]*Failed: \S*test_empty/,
  );

  folder.write({ "fix.patch": await download(page, button(verdict, "Patch")) });
  expect(folder.sh("git apply fix.patch; cat stats.py").toString()).toContain(
    "if not numbers:\r\n",
  );
  expect(JSON.stringify(app.model.calls)).not.toContain("not-for-the-jury");
});

test(
  "the examples of improving, reviewing and testing show what was measured, and why",
  slow,
  async () => {
    app.model.use(MEASURED_SCRIPT);
    const fileExample = (kind: string): Promise<Page> =>
      app.openCase({ task: EXAMPLES.find((example) => example.kind === kind)?.message ?? "" });
    const [improved, reviewed, tested] = await Promise.all([
      fileExample("improve"),
      fileExample("review"),
      fileExample("test"),
    ]);

    const review = await verdictOf(reviewed, "Behaviour changed");
    await review.getByText("Inputs whose behaviour changed").waitFor();
    expect(await review.innerText()).toMatch(/page_count\(.*\)\s+Before\s+returns -?\d+\s+After/);
    const stages = reviewed.getByRole("list", { name: "Stages" }).getByRole("listitem");
    expect(await stages.allTextContents()).toEqual(["intake", "check", "debate", "verdict"]);

    const tests = await verdictOf(tested, "Supported");
    await tests.getByText("Possible bugs").waitFor();
    expect(await tests.innerText()).toMatch(
      /\d+ of \d+ faults[^]*4 of 5 lines[^]*Missed[^]*raises ValueError[^]*shipping\(0\) == 0/,
    );

    const verdict = await verdictOf(improved, "Verified");
    const lines = verdict.getByRole("figure", { name: /^Time/ }).locator(".recharts-line");
    await expect.poll(() => lines.count(), { timeout: 30_000 }).toBe(2);
    expect(await verdict.innerText()).toMatch(/Time at size [\d,]+\s+[\d.,]+× faster/);
    expect(await region(improved, "Against the original").innerText()).toMatch(
      /The same\s+[\d.,]+× faster/,
    );
    expect(await faultsOf(improved)).toEqual([]);

    await button(improved, "Export").click();
    const kept = await download(improved, improved.getByRole("menuitem", { name: "for pytest" }));
    expect(kept).toContain("assert duplicates([3, 1, 3, 2, 1]) == [3, 1]");

    const address = improved.url();
    await button(verdict, "Why?").click();
    await region(improved, "Reply").getByRole("link", { name: /^P\d$/ }).first().click();
    expect(await improved.getByRole("dialog").innerText()).toContain("Counter(items)");
    expect(improved.url()).toContain(`${address}#proposal-P`);
  },
);

test(
  "a reading is corrected in one click, and a remark that the verdict overtakes is kept",
  slow,
  async () => {
    const hold = new Hold();
    onTestFinished(() => hold.release());
    const fixed = { text: fenced("python", "def total(xs):\n    return sum(xs)"), hold };
    app.model.use({ read: "Label: question", propose: fixed });
    const code = fenced("python", "def total(xs):\n    return sum(xs[1:])");
    const page = await app.openCase({ task: `${code}\nhm, total([1, 2]) should be 3, no?` });
    const reading = region(page, "Reading");
    await reading.getByText("Question", { exact: true }).waitFor();
    await button(reading, "Fix").click();
    await reading.getByText("Fix · Python").waitFor();
    expect(await reading.innerText()).toContain("assert total([1, 2]) == 3");

    await page.getByLabel("Message to the jury").fill("Keep it on one line");
    hold.release();
    await verdictOf(page, "Verified");
    await page.getByText("The verdict came while you were writing").waitFor();
    await button(page, "Make it a follow-up").click();
    expect(await page.getByLabel("Follow-up", { exact: true }).inputValue()).toBe(
      "Keep it on one line",
    );
  },
);
