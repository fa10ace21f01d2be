import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import type { CaseRequest } from "../../src/core/api/cases.ts";
import { serveRepository } from "../support/git-server.ts";
import { ProjectFolder } from "../support/project-folder.ts";
import { EXAMPLES } from "../../web/home/examples.ts";
import { Hold } from "../support/scripted-model.ts";
import { button, faultsOf, region, useApp, verdictOf } from "./use-app.ts";
import { longCase, serveLongCase } from "./long-case.ts";
import { STAND_IN_CASE } from "./stand-in-case.ts";
import { slow } from "../support/slow.ts";

const app = useApp();

/** Catches the case that the page files, so that no trial need be held. */
async function filedBy(page: Page): Promise<CaseRequest> {
  const error = { code: "busy", message: "The server is busy." };
  await page.route("**/api/cases", (route) => route.fulfill({ status: 429, json: { error } }));
  const [request] = await Promise.all([
    page.waitForRequest("**/api/cases"),
    button(page, "Send to the jury").click(),
  ]);
  await page.getByRole("alert").getByText(error.message).waitFor();
  return request.postDataJSON() as CaseRequest;
}

async function startOllama(): Promise<string> {
  const models = [{ name: "coder:14b", model: "coder:14b", details: { parameter_size: "14B" } }];
  const server = createServer((_request, response) => response.end(JSON.stringify({ models })));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

test("the first screen and a case each show with under 200 kB of compressed JavaScript", async () => {
  app.model.use({ reply: "Good day." });
  const { url } = (await (
    await app.server.post("/api/cases", { task: "hello there!" })
  ).json()) as { url: string };

  for (const [address, shown] of [
    ["/", "Put your code on trial."],
    [url, "Good day."],
  ] as const) {
    const page = await app.newPage();
    const sizes: Promise<number>[] = [];
    // The socket's client comes after the first drawing, which must not wait for it.
    await page.route("**/assets/socket-*.js", () => undefined);
    page.on("response", (response) => {
      if (response.url().endsWith(".js"))
        sizes.push(response.body().then((body) => gzipSync(body).length));
    });
    await app.server.fetch(`/api${new URL(url, app.server.url).pathname}?wait=30`);
    await page.goto(address, { waitUntil: "commit" });
    await page.getByText(shown).first().waitFor();
    const total = (await Promise.all(sizes)).reduce((sum, size) => sum + size, 0);
    expect(total).toBeGreaterThan(50_000);
    expect(total).toBeLessThan(200_000);
  }
});

test("an example fills the box, and a refusal or a reload loses none of it", slow, async () => {
  const page = await app.newPage({ timezoneId: "America/Lima", locale: "es-PE" });
  await page.goto("/");
  await button(page, /^Fix a bug/).click();
  expect(await faultsOf(page)).toEqual([]);
  await button(page, "Standard jury").click();
  await page.getByRole("menuitemradio", { name: "Quick" }).click();

  const { task, preset, zone, locale } = await filedBy(page);
  expect([zone, locale]).toEqual(["America/Lima", "es-PE"]);
  expect([task, preset]).toEqual([expect.stringContaining("ZeroDivisionError"), "quick"]);
  await page.reload();
  expect(await page.getByLabel("Your task").inputValue()).toBe(task);
  await button(page, "Quick jury").waitFor();
});

test("typed text outlasts an example, a closed tab, full storage and a verdict", slow, async () => {
  const closed = await app.newPage();
  await closed.goto("/");
  await closed.getByLabel("Your task").fill("My own words");
  await button(closed, /^Fix a bug/).click();
  await button(closed, /^Fix a bug/).click();
  const typed = await closed.getByLabel("Your task").inputValue();
  expect(typed).toBe(`My own words\n\n${EXAMPLES.find(({ kind }) => kind === "fix")?.message}`);
  const page = await closed.context().newPage();
  await closed.goto("about:blank");
  await page.goto("/");
  expect(await page.getByLabel("Your task").inputValue()).toBe(typed);

  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  });
  const hold = new Hold();
  app.model.use({ reply: { text: "Good day.", hold } });
  await page.getByLabel("Your task").fill("hello there!");
  await page.keyboard.press("Enter");
  await page.getByLabel("Message to the jury").pressSequentially("Before, ");
  hold.release();
  await page.getByText("The verdict came while you were writing").waitFor();
  await page.keyboard.type("and after");
  await button(page, "Make it a follow-up").click();
  await page.getByRole("link", { name: "New case" }).click();
  expect(await page.getByLabel("Your task").inputValue()).toBe("");
  await page.goBack();
  expect(await page.getByLabel("Follow-up", { exact: true }).inputValue()).toBe(
    "Before, and after",
  );
  const [warning] = await Promise.all([
    page.waitForEvent("dialog"),
    page.close({ runBeforeUnload: true }),
  ]);
  expect(warning.type()).toBe("beforeunload");
  // Chromium can crash if a profile is closed while it is still acting on the answer.
  await Promise.all([page.waitForEvent("close"), warning.accept()]);
});

test("dropped and pasted files travel as text only when that keeps their bytes", async () => {
  const page = await app.newPage();
  const box = page.getByLabel("Your task");
  const bring = (how: "drop" | "paste", name: string, bytes: Buffer): Promise<void> =>
    box.evaluate(
      (element, { how, name, bytes }) => {
        const data = new DataTransfer();
        data.items.add(new File([new Uint8Array(bytes)], name));
        const init = { bubbles: true, dataTransfer: data, clipboardData: data };
        element.dispatchEvent(
          how === "drop" ? new DragEvent(how, init) : new ClipboardEvent(how, init),
        );
      },
      { how, name, bytes: [...bytes] },
    );
  await page.goto("/");
  await box.fill("Fix it.");

  await bring("drop", "a.py", Buffer.from("\ufeffname = 'é'\r\n"));
  await button(page, "Remove a.py").waitFor();
  expect((await filedBy(page)).files).toEqual({ "a.py": "\ufeffname = 'é'\r\n" });

  await bring("paste", "b.py", Buffer.from("name = 'é'\n", "latin1"));
  await button(page, "Remove b.py").waitFor();
  expect(await filedBy(page)).toMatchObject({
    files: { "b.py": "name = 'é'\n" },
    formats: { "b.py": { encoding: "latin1" } },
  });

  await bring("drop", "c.bin", Buffer.from([0, 255, 0, 0, 1]));
  expect(await region(page, "Project").innerText()).toContain("3 files");
  const { files, projectId } = await filedBy(page);
  expect([files, projectId]).toEqual([undefined, expect.any(String)]);
});

test("a project arrives by its git URL, or as an archive", slow, async () => {
  using folder = new ProjectFolder({ "calc.py": "x = 1\n" });
  folder.sh("git init -q; git add -A; git commit -qm one");
  using git = await serveRepository(folder.path);
  const page = await app.newPage();
  await page.goto("/");

  await button(page, "Attach").click();
  await page.getByRole("menuitem", { name: "A git repository" }).click();
  await page.getByLabel("URL").fill(`${git.origin}/calc.git`);
  await page.keyboard.press("Enter");
  expect(await region(page, "Project").innerText()).toMatch(/^calc\s+1 file/);
  await button(page, "Remove the project").click();

  await button(page, "Attach").click();
  const [picker] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByRole("menuitem", { name: "Files or an archive" }).click(),
  ]);
  await picker.setFiles({
    name: "packed.zip",
    mimeType: "application/zip",
    buffer: folder.sh("git archive --format=zip HEAD"),
  });
  expect(await region(page, "Project").innerText()).toMatch(/^packed\s+1 file/);
});

test("the history is searched, renamed and deleted from", async () => {
  app.model.use({ read: "Label: chat", reply: "I only hear cases about code." });
  await app.server.post("/api/cases", { task: "How is the weather today?" });
  const page = await app.openCase({ task: "Tell me a joke about cats." });
  await region(page, "Reply").waitFor();
  const history = page.getByRole("navigation", { name: "Cases" });
  const rows = history.getByRole("listitem");

  await history.getByRole("searchbox").fill("cats");
  await rows.filter({ hasText: "weather" }).waitFor({ state: "detached" });
  expect(await rows.allInnerTexts()).toEqual([expect.stringContaining("joke about cats")]);

  await button(rows, /^Options/).click();
  await page.getByRole("menuitem", { name: "Rename" }).click();
  await page.getByRole("textbox", { name: "Title" }).fill("Feline humour");
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "Feline humour" }).waitFor();

  const address = page.url();
  await button(rows, /^Options/).click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await button(page, "Delete").click();
  await history.getByText("No case mentions “cats”.").waitFor();
  await page.getByText("Put your code on trial.").waitFor();
  await page.goto(address);
  await page.getByRole("heading", { name: "No such case" }).waitFor();
});

test("settings are tested and kept, an Ollama is offered, and a key is never shown again", async () => {
  const page = await app.newPage();
  await page.goto("/settings");
  app.model.use(() => ({ status: 401 }));
  await button(page, "Test the developer’s model").click();
  expect(await page.getByRole("alert").innerText()).toContain("key");
  app.model.use({});
  await button(page, "Test the developer’s model").click();
  await page.getByText("Connected.").waitFor();

  await page.getByRole("radio", { name: "Twelve-seat" }).check();
  await page.getByLabel("Model calls").fill("30");
  await page
    .getByRole("group", { name: "Ollama" })
    .getByLabel("Address")
    .fill(await startOllama());
  const provider = page.getByRole("group", { name: "Compatible" });
  await provider.getByLabel("Key").fill("a-key-to-keep");
  await button(page, "Save").click();
  await provider.getByText("Key saved").waitFor();
  await button(page, "Use for every role").click();
  expect(await page.getByLabel("Tester’s model", { exact: true }).inputValue()).toBe(
    "ollama:coder:14b",
  );
  await button(page, "Discard").click();

  await page.reload();
  await provider.getByText("Key saved").waitFor();
  expect(await page.getByRole("radio", { name: "Twelve-seat" }).isChecked()).toBe(true);
  expect(await page.getByLabel("Model calls").inputValue()).toBe("30");
  expect(await provider.getByLabel("Key").inputValue()).toBe("");
  expect(await (await app.server.fetch("/api/settings")).text()).not.toContain("a-key-to-keep");
  expect(await faultsOf(page)).toEqual([]);
});

test(
  "a long case draws only what is in view, and follows the stream until the reader scrolls up",
  slow,
  async () => {
    const page = await app.newPage();
    const tell = await serveLongCase(page, longCase(5000));
    const say = (seq: number, text: string): void =>
      tell({ type: "events", events: [{ type: "user.spoke", text, seq, at: 0 }] });
    const topOf = async (text: string): Promise<number | undefined> =>
      (await page.getByText(text).boundingBox())?.y;
    await page.goto("/cases/long");

    // Said until it is heard, since the socket may not be open yet. An event that comes twice shows once.
    const heard = (): Promise<number> => {
      say(5001, "First remark");
      return page.getByText("First remark").count();
    };
    await expect.poll(heard, { timeout: 30_000 }).toBe(1);
    await expect.poll(() => topOf("First remark"), { timeout: 10_000 }).toBeLessThan(800);
    expect(await page.getByRole("article").count()).toBeLessThan(40);

    await page.getByText("First remark").hover();
    await page.mouse.wheel(0, -3000);
    await button(page, "Follow the debate").waitFor();
    say(5002, "Second remark");
    await page.getByText("First remark").waitFor({ state: "detached" });
    expect(await page.getByText("Second remark").count()).toBe(0);
    await button(page, "Follow the debate").click();
    await expect.poll(() => topOf("Second remark"), { timeout: 10_000 }).toBeLessThan(800);
  },
);

test("evidence that rests on stand-ins says so, and each language is coloured", slow, async () => {
  const page = await app.newPage();
  await serveLongCase(page, STAND_IN_CASE);
  await page.goto("/cases/long#test-T2");
  await button(page.getByRole("dialog"), /could not be run/).click();
  expect(await page.getByRole("dialog").innerText()).toContain("does not count for or against");
  await page.keyboard.press("Escape");

  const verdict = await verdictOf(page, "Supported");
  await button(verdict, /^The stubs that/).click();
  await verdict.getByText("7 of 20 runs").waitFor();
  expect(await verdict.innerText()).toMatch(/0 of 20 runs[^]*is invented[^]*API = /);
  expect(await page.getByRole("grid").innerText()).toContain("T1 · Yours · canned replies");
  await button(region(page, "Code"), "Copy the code").first().click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("    rows = load(API)\n");

  await verdict.getByText("Changes", { exact: true }).click();
  for (const word of ["pass", "import", "SELECT", "done", "func", "fn", "class", "section"])
    await verdict.locator("code span[style]").getByText(word, { exact: true }).first().waitFor();
});

test("a weaker sandbox is owned up to, with the way to a stronger one", slow, async () => {
  const page = await app.newPage();
  const health = (await (await app.server.fetch("/api/health")).json()) as object;
  const sandbox = {
    backend: "portable",
    ready: true,
    gaps: ["It runs no Go."],
    stronger: "Install `bwrap`.",
  };
  await page.route("**/api/health", (route) => route.fulfill({ json: { ...health, sandbox } }));
  await page.goto("/");
  await page.getByRole("link", { name: "See what to do" }).click();
  const caution = page.getByRole("status").filter({ hasText: "It runs no Go." });
  expect(await caution.innerText()).toMatch(/portable[^]*Install bwrap/);
});
