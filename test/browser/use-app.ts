import { AxeBuilder } from "@axe-core/playwright";
import { readFile } from "node:fs/promises";
import type { Browser, BrowserContextOptions, Locator, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect, vi } from "vitest";
import type { CaseRequest } from "../../src/core/api/cases.ts";
import { launchBrowser } from "../support/browser.ts";
import { type ScriptedModel, startScriptedModel } from "../support/scripted-model.ts";
import { type ServerOptions, startServer, type TestServer } from "../support/server.ts";

interface TestApp {
  model: ScriptedModel;
  server: TestServer;
  /** A page in a browser profile of its own. */
  newPage(options?: BrowserContextOptions): Promise<Page>;
  /** Files a case over HTTP, and opens it. */
  openCase(request: CaseRequest): Promise<Page>;
}

/**
 * A server, a scripted model and a browser for one file's tests. Every test also fails if a page
 * throws, breaks its content security policy, or asks anything of another origin.
 */
export function useApp(options: ServerOptions = {}): TestApp {
  // A test takes seconds, but ten times as long on a busy machine.
  vi.setConfig({ testTimeout: 240_000 });
  let browser: Browser;
  const offences: string[] = [];

  async function newPage(options: BrowserContextOptions = {}): Promise<Page> {
    const { url } = app.server;
    const context = await browser.newContext({
      baseURL: url,
      viewport: { width: 1400, height: 900 },
      permissions: ["clipboard-read", "clipboard-write"],
      reducedMotion: "reduce",
      ...options,
    });
    context.setDefaultTimeout(60_000);
    context.on("weberror", (error) => offences.push(error.error().message));
    context.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) offences.push(message.text());
    });
    context.on("request", (request) => {
      if (request.url().startsWith("http") && new URL(request.url()).origin !== url)
        offences.push(request.url());
    });
    return context.newPage();
  }

  async function openCase(request: CaseRequest): Promise<Page> {
    const response = await app.server.post("/api/cases", { preset: "quick", ...request });
    const { id } = (await response.json()) as { id: string };
    const page = await newPage();
    await page.goto(`/cases/${id}`);
    return page;
  }

  const app = { newPage, openCase } as TestApp;
  beforeAll(async () => {
    app.model = await startScriptedModel({});
    [app.server, browser] = await Promise.all([
      startServer({ model: app.model, ...options }),
      launchBrowser(),
    ]);
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    // oxlint-disable-next-line vitest/no-standalone-expect -- it holds for every test
    expect(offences.splice(0)).toEqual([]);
  });
  afterAll(async () => {
    await Promise.all([browser.close(), app.server.close()]);
    await app.model.close();
  });
  return app;
}

export function button(scope: Page | Locator, name: string | RegExp): Locator {
  return scope.getByRole("button", { name, exact: true });
}

export function region(page: Page, name: string): Locator {
  return page.getByRole("region", { name, exact: true });
}

/** Waits for a verdict with this outcome. */
export async function verdictOf(page: Page, outcome: string): Promise<Locator> {
  const verdict = region(page, "Verdict");
  await verdict
    .getByRole("heading", { name: outcome, exact: true })
    .waitFor()
    .catch(async (cause: unknown) => {
      const shown = await page.getByRole("main").innerText();
      throw new Error(`There is no verdict "${outcome}". The page shows:\n${shown}`, { cause });
    });
  return verdict;
}

export async function download(page: Page, trigger: Locator): Promise<string> {
  const [saved] = await Promise.all([page.waitForEvent("download"), trigger.click()]);
  return readFile(await saved.path(), "utf8");
}

/** What axe finds in light and in dark, and whether the page spills over at 360 px. */
export async function faultsOf(page: Page): Promise<string[]> {
  const faults: string[] = [];
  const looks = [
    { colorScheme: "dark", width: 360 },
    { colorScheme: "light", width: 1400 },
  ] as const;
  for (const { colorScheme, width } of looks) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    // The builder would send and compile all of axe again, twice for each scan.
    const hasAxe = await page.evaluate(() => "axe" in window);
    const { violations } = await new AxeBuilder({ page, axeSource: hasAxe ? ";" : undefined })
      // Gathering the elements that pass takes much of its time.
      .options({ resultTypes: ["violations"] })
      .setLegacyMode()
      .analyze();
    for (const { id, impact, nodes } of violations) {
      if (impact === "serious" || impact === "critical")
        faults.push(`${colorScheme}: ${id}: ${nodes[0]?.html}`);
    }
    const spills = await page.evaluate(() =>
      [document.documentElement, ...document.querySelectorAll(".overflow-y-auto")].some(
        (element) => element.scrollWidth > element.clientWidth + 1,
      ),
    );
    if (spills) faults.push(`It scrolls sideways at ${width} px.`);
  }
  return faults;
}
