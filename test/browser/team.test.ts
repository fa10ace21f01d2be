import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import type { NewKey } from "../../src/core/api/access.ts";
import { Hold } from "../support/scripted-model.ts";
import { REJECTED_CASE } from "./cases.ts";
import { button, faultsOf, region, useApp } from "./use-app.ts";
import { slow } from "../support/slow.ts";

const app = useApp({
  args: ["--host", "127.0.0.1"],
  env: { JURY_OPEN_CASES: "1", JURY_RETENTION_DAYS: "30" },
});

function operatorKey(): string {
  return /jury_[0-9a-f]{40}/.exec(app.server.output())?.[0] ?? "";
}

async function signIn(address: string, key: string): Promise<Page> {
  const page = await app.newPage();
  await page.goto(address);
  await enterKey(page, key);
  return page;
}

async function enterKey(page: Page, key: string): Promise<void> {
  await page.getByLabel("Your key").fill(key);
  await page.keyboard.press("Enter");
}

function keyFor(owner: string): Promise<NewKey> {
  return app.server.as(operatorKey()).json("/api/keys", { name: "browser", owner });
}

test(
  "an operator adds a user, who meets a limit and is shut out when the key is revoked",
  slow,
  async () => {
    const operator = await signIn("/settings/access", "a guess");
    expect(await operator.getByRole("alert").innerText()).toContain("unknown");
    expect(await faultsOf(operator)).toEqual([]);
    await operator.getByLabel("Your key").fill(operatorKey());
    await operator.keyboard.press("Enter");

    await button(operator, "New key").click();
    await operator.getByLabel("Name").fill("Ana");
    await operator.keyboard.press("Escape");
    await button(operator, "New key").click();
    await button(operator, "Create the key").click();
    await operator.getByText("It signs in as a new person, ana").waitFor();
    await operator.mouse.click(5, 5);
    const key = await operator.getByRole("textbox", { name: "Key", exact: true }).inputValue();
    await operator.keyboard.press("Escape");
    await region(operator, "Keys").getByText("ana · read, write").waitFor();
    await region(operator, "Audit log").getByText("for ana").waitFor();
    expect(await operator.content()).not.toContain(key);
    expect(await faultsOf(operator)).toEqual([]);

    const hold = new Hold();
    app.model.use({ reply: { text: "Good day to you.", hold } });
    const ana = await signIn("/", key);
    for (const message of ["hello there!", "hello again!"]) {
      await ana.getByRole("link", { name: "New case" }).click();
      await ana.getByLabel("Your task").fill(message);
      await ana.keyboard.press("Enter");
      await ana.getByRole("link", { name: "hello there!" }).waitFor();
    }
    await ana.getByRole("alert").getByRole("link", { name: "See your limits" }).click();
    expect(await region(ana, "Your limits").innerText()).toMatch(/Open cases\s+1 of 1/);
    hold.release();

    await button(operator, "Revoke Ana").click();
    await button(operator.getByRole("dialog"), "Revoke").click();
    await ana.getByLabel("Your key").waitFor();
    await button(operator, "Sign out").click();
    await operator.getByLabel("Your key").waitFor();
    expect((await operator.request.get("/api/cases")).status()).toBe(401);
  },
);

test("a tab shows its cases and drafts to one person only, who gets them back", slow, async () => {
  app.model.use({ reply: "Good day." });
  const [bea, beaAgain, cy] = await Promise.all([keyFor("bea"), keyFor("bea"), keyFor("cy")]);
  await app.server.as(bea.key).json("/api/cases", { task: "hello there!" });
  const first = await signIn("/", bea.key);
  await first.getByRole("link", { name: "hello there!" }).waitFor();
  await first.getByLabel("Your task").fill("Bea’s draft");
  const second = await first.context().newPage();
  await second.goto("/");
  await second.getByLabel("Your task").fill("Bea’s other draft");

  const headers = { authorization: `Bearer ${operatorKey()}` };
  await app.server.fetch(`/api/keys/${bea.id}`, { method: "DELETE", headers });
  await first.getByLabel("Your key").waitFor();
  expect(await first.content()).not.toMatch(/Bea’s|hello there/);
  await first.reload();
  await enterKey(first, beaAgain.key);
  expect(await first.getByLabel("Your task").inputValue()).toBe("Bea’s draft");
  expect(await second.getByLabel("Your task").inputValue()).toBe("Bea’s other draft");

  // The cookie changes with no word to either tab, and one of them cannot yet ask whose it is.
  await second.route("**/api/session", (route) => route.abort());
  await first.request.post("/api/session", { data: { key: cy.key } });
  const [filing] = await Promise.all([
    second.waitForResponse("**/api/cases"),
    button(second, "Send to the jury").click(),
  ]);
  expect(filing.status()).toBe(401);
  await second.unrouteAll();
  for (const tab of [first, second]) {
    await tab.getByTitle("cy", { exact: true }).waitFor();
    const stored = await tab.evaluate(() => JSON.stringify([sessionStorage, localStorage]));
    expect((await tab.content()) + stored).not.toMatch(/Bea’s|hello there/);
  }

  await first.getByLabel("Your task").fill("Cy’s draft");
  await button(first, "Sign out").click();
  await button(first, "Discard and sign out").click();
  await second.getByLabel("Your key").waitFor();
});

test(
  "the API has a reference, and a case shows in the charts and comes back from a backup",
  slow,
  async () => {
    app.model.use({});
    const headers = {
      authorization: `Bearer ${operatorKey()}`,
      "content-type": "application/json",
    };
    const body = JSON.stringify({ ...REJECTED_CASE, preset: "quick" });
    const filed = await app.server.fetch("/api/cases", { method: "POST", headers, body });
    const { id } = (await filed.json()) as { id: string };
    const page = await signIn("/reference", operatorKey());

    await button(page, "POST /api/cases File a case").click();
    await button(page, /^candidates/).click();
    expect(await region(page, "Cases").innerText()).toMatch(/task: string[^]*label\?: string/);
    expect(await faultsOf(page)).toEqual([]);

    await app.server.fetch(`/api/cases/${id}?wait=50`, { headers });
    await page.getByRole("link", { name: "Status" }).click();
    await page
      .getByRole("figure", { name: "Outcomes Rejected" })
      .locator(".recharts-rectangle")
      .waitFor();
    expect(await page.getByRole("table", { name: "Checks" }).innerText()).toMatch(
      /validate\s+Done/,
    );
    expect(await faultsOf(page)).toEqual([]);

    await page.goto("/settings/data");
    await page.getByText("30 days after it last changed").waitFor();
    const [backup] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("link", { name: "Download a backup" }).click(),
    ]);
    const picker = page.getByLabel("Backup file");
    await picker.setInputFiles({
      name: "notes.txt",
      mimeType: "text/plain",
      buffer: Buffer.from("no"),
    });
    await page.getByRole("alert").waitFor();
    await button(page, /^Options/).click();
    await page.getByRole("menuitem", { name: "Delete" }).click();
    await button(page, "Delete").click();
    await page.getByText("Your cases will be kept here.").waitFor();
    await picker.setInputFiles(await backup.path());
    await page.getByText("Imported 1 case.").waitFor();
    await page.getByRole("link", { name: "Is either right?" }).waitFor();
  },
);
