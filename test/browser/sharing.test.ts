import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { ProjectFolder } from "../support/project-folder.ts";
import { fenced, Hold } from "../support/scripted-model.ts";
import { MEDIAN_SCRIPT, MEDIAN_TASK } from "./cases.ts";
import { button, download, faultsOf, region, useApp, verdictOf } from "./use-app.ts";
import { slow } from "../support/slow.ts";

const app = useApp();

function clipboard(page: Page): Promise<string> {
  return page.evaluate(() => navigator.clipboard.readText());
}

test(
  "a second browser watches live through a link, can change nothing, and is shut out on revoking",
  slow,
  async () => {
    const hold = new Hold();
    app.model.use({ ...MEDIAN_SCRIPT, tests: { text: MEDIAN_SCRIPT.tests, hold } });
    const owner = await app.openCase({ task: MEDIAN_TASK });
    await button(owner, "Share").click();
    const dialog = owner.getByRole("dialog");
    await dialog.getByText("links reach nobody else").waitFor();
    await button(dialog, "Preview").click();
    await dialog.getByText("Sort a copy, then take the middle.").waitFor();
    await button(dialog, "Back to sharing").click();
    await dialog.getByLabel("Expires").selectOption("In a day");
    await button(dialog, "Create a link").click();
    const url = await dialog.getByRole("textbox", { name: "Link" }).inputValue();
    expect(await clipboard(owner)).toBe(url);
    await owner.getByText("Link copied.").waitFor();
    expect(await dialog.getByRole("list").innerText()).toContain("Expires");
    expect(await faultsOf(owner)).toEqual([]);

    const viewer = await app.newPage();
    await viewer.goto(url);
    await viewer.getByText("Running", { exact: true }).waitFor();
    expect(await viewer.getByRole("textbox").count()).toBe(0);
    expect(await button(viewer, /^(Stop|Share)$/).count()).toBe(0);
    hold.release();
    expect(await (await verdictOf(viewer, "Verified")).innerText()).toContain(
      "The owner’s tests: 1 of 1",
    );
    expect(await viewer.getByRole("grid").innerText()).toContain("T1 · The owner’s");
    expect(await viewer.getByRole("main").innerText()).not.toMatch(/\byours?\b|Why\?/i);

    const message = viewer.getByRole("article").filter({ hasText: "writes 3 tests" });
    await button(message, "Copy a link to this message").click();
    const toMessage = await clipboard(viewer);
    await viewer
      .getByRole("grid")
      .getByLabel(/on T2: wrong/)
      .click();
    await button(viewer, "Copy a link to this cell").click();
    const toCell = await clipboard(viewer);

    const guest = await app.newPage();
    await guest.goto(toMessage);
    const pointedAt = region(guest, "Transcript").locator("[aria-current]");
    expect(await pointedAt.innerText()).toContain("writes 3 tests");
    await expect
      .poll(async () => (await pointedAt.boundingBox())?.y, { timeout: 10_000 })
      .toBeLessThan(800);
    await guest.goto(toCell);
    expect(await guest.getByRole("dialog").innerText()).toMatch(/Expected\s+2\.5\s+Actual\s+3/);

    // An answer links to the evidence only for a viewer who holds a link to that case too.
    const parentId = owner.url().split("/").at(-1);
    const why = await app.server.post("/api/cases", { task: "Why?", parentId });
    const { id } = (await why.json()) as { id: string };
    const answer = (await (
      await app.server.post(`/api/cases/${id}/shares`, { withEarlier: true })
    ).json()) as {
      url: string;
    };
    await guest.goto(answer.url);
    await region(guest, "Reply").getByRole("link", { name: "Confidence is" }).click();
    expect(await pointedAt.innerText()).toContain("The winner is");
    expect(guest.url()).toContain(`${url}#event-`);
    await guest.evaluate(() => localStorage.clear());
    await guest.goto(answer.url);
    await region(guest, "Reply").getByRole("listitem").first().waitFor();
    expect(await region(guest, "Reply").getByRole("link").count()).toBe(0);
    await guest.goto(url);

    const asker = await app.newPage();
    await asker.goto(`/cases/${id}`);
    const exported = async (format: string): Promise<string> => {
      if ((await asker.getByRole("menu").count()) === 0) await button(asker, "Export").click();
      return download(asker, asker.getByRole("menuitem", { name: `Save as ${format}` }));
    };
    expect(await exported("Markdown")).not.toContain("Confidence is");
    expect(await exported("HTML")).not.toContain(parentId);
    await button(asker, "Export").click();
    await asker.getByRole("menuitemcheckbox", { name: "Include the earlier case" }).click();
    expect(await exported("Markdown")).toContain("Confidence is");

    await button(dialog, "Revoke").click();
    await viewer.getByRole("heading", { name: "This link no longer works" }).waitFor();
    await guest.reload();
    await guest.getByRole("heading", { name: "This link no longer works" }).waitFor();
  },
);

test("hostile text stays text, in the page and in an export that opens offline", async () => {
  // The scripted model is the other host, so even a failure sends nothing off this machine.
  const elsewhere = app.model.url;
  const tags = `</script><script>document.title='owned'</script><img src="${elsewhere}/a" onerror="document.title='owned'"><!--`;
  const markdown = `**Look** ${tags}\n\n![b](${elsewhere}/b) [click](javascript:document.title='owned')\n\n<iframe src="${elsewhere}/c"></iframe>`;
  const code = `def shout(text):\n    print(${JSON.stringify(tags)})\n    return text.upper()`;
  app.model.use({ propose: `${markdown}\n\n${fenced("python", code)}`, explain: markdown });
  const page = await app.openCase({
    task: `</title>${tags} Write shout(text) in Python.`,
    tests: ['assert shout("a") == "A"'],
  });

  async function expectOnlyText(shown: Page): Promise<void> {
    await verdictOf(shown, "Verified");
    const transcript = region(shown, "Transcript");
    await transcript.locator("strong", { hasText: "Look" }).first().waitFor();
    expect(await transcript.innerText()).toContain("<script>document.title='owned'</script>");
    await shown.getByRole("grid").getByLabel("P1 on T1").click();
    expect(await shown.getByRole("dialog").innerText()).toContain(tags);
    await shown.keyboard.press("Escape");
    expect(await transcript.locator("script, img, iframe, a").count()).toBe(0);
    expect(await shown.title()).toMatch(/^<\/title>.* · Code Jury$/);
  }
  await expectOnlyText(page);

  await button(page, "Export").click();
  const html = await download(page, page.getByRole("menuitem", { name: "Save as HTML" }));
  await button(page, "Export").click();
  const forPullRequest = await download(
    page,
    page.getByRole("menuitem", { name: "Save as Markdown" }),
  );
  expect(forPullRequest).toContain(fenced("python", code));

  using folder = new ProjectFolder({ "case.html": html });
  const offline = await app.newPage({ offline: true });
  const requested: string[] = [];
  offline.on("request", (request) => requested.push(request.url()));
  await offline.goto(pathToFileURL(join(folder.path, "case.html")).href);
  await expectOnlyText(offline);
  await offline.locator("code span[style]").first().waitFor();
  expect(requested.filter((url) => !url.startsWith("data:"))).toEqual([offline.url()]);
});
