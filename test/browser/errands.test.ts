// Errands that cross features, with each download tried outside the product.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { EXAMPLES } from "../../web/home/examples.ts";
import { ProjectFolder } from "../support/project-folder.ts";
import { fenced, Hold } from "../support/scripted-model.ts";
import { slow } from "../support/slow.ts";
import { MEASURED_SCRIPT, MEDIAN_SCRIPT, MEDIAN_TASK, REJECTED_CASE } from "./cases.ts";
import { button, download, region, useApp, verdictOf } from "./use-app.ts";

const app = useApp();

const half = (body) => `def half(n):\n    return ${body}\n`;
const KEY_LINE = 'PASSWORD = "x9Kq2mVb7Lw4Zr8T"\n';

function drop(page, name, text) {
  return page
    .locator("nav")
    .first()
    .evaluate(
      (element, file) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([file.text], file.name));
        element.dispatchEvent(
          new DragEvent("drop", { bubbles: true, cancelable: true, dataTransfer }),
        );
      },
      { name, text },
    );
}

test(
  "a package is attached, added to, fixed and followed up, and every patch applies in it",
  slow,
  async () => {
    using folder = new ProjectFolder({
      "lib/shop/__init__.py": "",
      "lib/shop/maths.py": `${KEY_LINE}\n${half("n")}`,
      "lib/shop/.env": "TOKEN=stays-here\n",
      "lib/shop/node_modules/left/index.js": "",
      "lib/shop/.gitignore": "out/\n",
      "lib/shop/out/big.bin": "",
    });
    folder.sh("truncate -s 300M lib/shop/out/big.bin; git init -q; git add -A; git commit -qm one");
    const page = await app.newPage();
    await page.goto("/");
    await page.getByLabel("Folder", { exact: true }).setInputFiles(join(folder.path, "lib/shop"));
    await page.getByLabel("Test command").fill("false");
    await page.getByLabel("Test command").fill("");
    await drop(page, "notes.txt", "More.\n");
    await region(page, "Project").getByText("4 files").waitFor();
    await page.getByRole("link", { name: "Settings" }).click();
    await drop(page, "lost.txt", "");
    await page.getByText("Those files were not attached.").waitFor();
    await page.goto("/");
    await button(page, /Left out/).click();
    expect(await region(page, "Project").innerText()).toMatch(
      /\.env is[^]*node_modules\/ is[^]*out\/ is/,
    );

    const propose = (body) =>
      app.model.use({ propose: `shop/maths.py\n${fenced("python", half(body))}` });
    propose("n // 2");
    await page.getByLabel("Your task").fill("Fix half in shop/maths.py. half(4) should be 2");
    await page.keyboard.press("Enter");
    await verdictOf(page, "Verified");
    propose("n / 2");
    await page.getByLabel("Follow-up", { exact: true }).fill("Fix this too: half(3) should be 1.5");
    await page.keyboard.press("Enter");
    await page.getByRole("navigation", { name: "Thread" }).waitFor();
    const verdict = await verdictOf(page, "Verified");

    const saved = await download(page, button(verdict, "Patch"));
    await button(verdict, "Copy the patch").click();
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    await button(page, "Export").click();
    await page.getByRole("menuitemcheckbox", { name: "Include the earlier case" }).click();
    const markdown = await download(page, page.getByRole("menuitem", { name: "Save as Markdown" }));
    expect(markdown).not.toContain("x9Kq2mVb7Lw4Zr8T");
    for (const patch of [saved, copied, /```diff\n([^]*?)```/.exec(markdown)[1]]) {
      folder.write({ "it.patch": patch });
      const applied = folder.sh(
        "cd lib/shop; git checkout -q .; git apply ../../it.patch; cat maths.py",
      );
      expect(applied.toString()).toBe(`${KEY_LINE}\n${half("n / 2")}`);
    }
  },
);

test(
  "a pasted function comes back as itself, and as a patch for the file that it came from",
  slow,
  async () => {
    const file = (body) => `import os\n\n${half(body)}\nx = 1`.replaceAll("\n", "\r\n");
    using folder = new ProjectFolder({ "maths.py": file("n") });
    app.model.use({ propose: fenced("python", half("n / 2")) });
    const page = await app.openCase({
      task: `Fix it. half(3) should be 1.5\n${fenced("python", half("n"))}`,
    });
    const verdict = await verdictOf(page, "Verified");
    await button(region(page, "Code"), "Copy the code").click();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(half("n / 2"));
    const choose = {
      click: () =>
        verdict.getByLabel("The file to patch").setInputFiles(join(folder.path, "maths.py")),
    };
    folder.write({ "it.patch": await download(page, choose) });
    expect(folder.sh("git apply it.patch; cat maths.py").toString()).toBe(file("n / 2"));
  },
);

test("a struck test is restored, and decides the verdict again", slow, async () => {
  const hold = new Hold();
  onTestFinished(() => hold.release());
  app.model.use({ ...MEDIAN_SCRIPT, tests: { text: "", hold } });
  const page = await app.openCase({ task: MEDIAN_TASK });
  const row = page.getByRole("rowheader").filter({ hasText: "median([1, 2, 3])" });
  await row.click();
  await button(page, "Strike it").click();
  await row.filter({ hasText: "struck" }).click();
  await button(page, "Restore it").click();
  await region(page, "Transcript").getByText("restored").waitFor();
  hold.release();
  expect(await (await verdictOf(page, "Verified")).innerText()).toContain("Your tests: 1 of 1");
});

test(
  "another tab's cases, names and settings reach this one, and are not overwritten",
  slow,
  async () => {
    app.model.use({ read: "Label: chat", reply: "Good day." });
    const stale = await app.newPage();
    await stale.goto("/settings");
    await stale.getByLabel("Model calls").fill("31");
    const other = await stale.context().newPage();
    await other.goto("/");
    await other.getByLabel("Your task").fill("hello from a tab!");
    await other.keyboard.press("Enter");
    await stale.getByRole("link", { name: "hello from a tab!" }).waitFor({ timeout: 10_000 });
    await other.getByLabel("Follow-up", { exact: true }).fill("thank you!");
    await other.keyboard.press("Enter");
    await other.getByRole("navigation", { name: "Thread" }).waitFor();
    const { url } = await app.server.json(`/api${new URL(other.url()).pathname}/shares`, {});

    await button(stale, "Options for hello from a tab!").click();
    await stale.getByRole("menuitem", { name: "Rename" }).click();
    await stale.getByRole("textbox", { name: "Title" }).fill("Greetings");
    await stale.keyboard.press("Enter");
    await other.getByRole("heading", { name: "Greetings · thank you!" }).waitFor();
    await other.goto(url);
    await other.getByRole("heading", { name: "Greetings · thank you!" }).waitFor();

    await app.server.fetch("/api/settings", {
      method: "PUT",
      body: '{"preset":"twelve","budget":{"seconds":99}}',
    });
    await button(stale, "Save").click();
    await stale.getByText("Settings saved.").waitFor();
    expect(await app.server.json("/api/settings")).toMatchObject({
      preset: "twelve",
      budget: { calls: 31, seconds: 99 },
    });

    await button(stale, "Test the developer’s model").click();
    await stale.getByText("Connected.").waitFor();
    await stale.getByRole("group", { name: "Compatible" }).getByLabel("Key").fill("another");
    expect(await stale.getByText("Connected.").count()).toBe(0);
  },
);

test("the status page's figures count outcomes, and still agree after a delete", slow, async () => {
  app.model.use({});
  const page = await app.openCase(REJECTED_CASE);
  await verdictOf(page, "Rejected");
  const path = `/api${new URL(page.url()).pathname}`;
  const figures = async () => {
    await page.goto("/status");
    await page.getByText(/Rejected\s1/).waitFor();
    return region(page, "Over time").locator("dl").innerText();
  };
  const before = await figures();
  await app.server.fetch(path, { method: "DELETE" });
  expect(await figures()).toBe(before);
  expect(
    await page
      .getByRole("table", { name: "Checks" })
      .getByRole("link", { name: "validate" })
      .evaluateAll((links) => links.map(({ pathname }) => `/api${pathname}`)),
  ).not.toContain(path);
});

test("an export shows its plots and follows its links offline", slow, async () => {
  app.model.use(MEASURED_SCRIPT);
  const page = await app.openCase({
    task: EXAMPLES.find(({ kind }) => kind === "improve").message,
  });
  await verdictOf(page, "Verified");
  await button(page, "Export").click();
  using folder = new ProjectFolder({
    "case.html": await download(page, page.getByRole("menuitem", { name: "Save as HTML" })),
  });
  const offline = await app.newPage({ offline: true });
  await offline.goto(pathToFileURL(join(folder.path, "case.html")).href);
  const lines = offline.getByRole("figure", { name: /^Time/ }).first().locator(".recharts-line");
  await expect.poll(() => lines.count(), { timeout: 30_000 }).toBeGreaterThan(1);
  await offline.getByRole("grid").getByLabel("P1 on T1").click();
  await button(offline, "Copy a link to this cell").click();
  await offline.goto(await offline.evaluate(() => navigator.clipboard.readText()));
  await offline.reload();
  await offline.getByRole("dialog").getByText("P1 on T1").waitFor();
});
