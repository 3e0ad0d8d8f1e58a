import { readFile } from "node:fs/promises";
import { expect, type Locator, type Page, type Worker } from "@playwright/test";

export const SPLITS = ["seen", "paraphrased", "private"] as const;
export type Scores = Record<(typeof SPLITS)[number], number>;
export type State = "idle" | "running" | "done" | "shared" | "failed";

/** Long enough for the software GPU on a busy machine. */
const RUN_TIMEOUT = 540_000;

/** The site in a visitor's verbs. */
export class Visitor {
  /** Every address that the page and its workers asked for. */
  readonly requests: string[] = [];
  /** The starts of addresses outside the site that a test has mocked. */
  readonly allowed: string[] = [];
  /** Uncaught exceptions, and errors in the console. */
  readonly faults: string[] = [];

  constructor(
    readonly page: Page,
    readonly site: string,
  ) {
    page.context().on("request", (request) => this.requests.push(request.url()));
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && this.faults.push(message.text()));
  }

  find(testId: string): Locator {
    return this.page.getByTestId(testId);
  }

  /** Takes a route such as `#/cheat?seed=2`, or a whole link. */
  async open(link: string): Promise<void> {
    await this.page.goto(new URL(link, this.site).href);
    await expect(this.page.getByRole("heading", { level: 1 })).toBeVisible();
  }

  /** Another tab of the same browser. */
  async newTab(link: string): Promise<Visitor> {
    const tab = new Visitor(await this.page.context().newPage(), this.site);
    await tab.open(link);
    return tab;
  }

  async press(name: string | RegExp): Promise<void> {
    await this.page.getByRole("button", { name }).first().click();
  }

  async expectState(state: State): Promise<void> {
    await expect(this.find("run-state")).toHaveAttribute("data-state", state);
  }

  /** Presses the main button, and returns once the model is being trained. */
  async start(): Promise<void> {
    await this.find("run").click();
    await expect(this.find("score-seen")).toHaveAttribute("data-value", /./, { timeout: RUN_TIMEOUT });
  }

  /** Presses the main button, and waits for the run to end as `expected`. */
  async run(expected: State = "done"): Promise<void> {
    await this.find("run").click();
    await this.finish(expected);
  }

  async finish(expected: State = "done"): Promise<void> {
    await expect(this.find("run-state")).toHaveAttribute("data-state", /done|failed/, { timeout: RUN_TIMEOUT });
    const errors = await this.find("error").allTextContents();
    expect(await this.find("run-state").getAttribute("data-state"), errors.join()).toBe(expected);
  }

  /** Opens a link to `#/rank`, and waits for the whole of its audit. */
  async audit(link: string): Promise<void> {
    await this.inquire(link);
    await expect(this.find("crown")).not.toBeEmpty();
  }

  /** Brings one of the views of `#/rank` forward. */
  async show(view: string): Promise<void> {
    await this.page.getByRole("group", { name: "Views" }).getByRole("button", { name: view }).click();
  }

  /** Opens afresh a page that computes by itself, and waits for it to end as `expected`. */
  async inquire(link: string, expected: State = "done"): Promise<void> {
    await this.page.goto("about:blank");
    await this.open(link);
    await this.finish(expected);
  }

  /** Hands files to the page, by path or as names with their text, and waits for the reading. */
  async handIn(files: string[] | Record<string, string>, expected: State = "done"): Promise<void> {
    const made = Array.isArray(files)
      ? files
      : Object.entries(files).map(([name, text]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) }));
    await this.find("file-input").setInputFiles(made);
    await this.finish(expected);
  }

  /** The name and bytes of the file that a button saves. */
  async download(name: string, within: Page | Locator = this.page): Promise<{ name: string; bytes: Buffer }> {
    const arrival = this.page.waitForEvent("download");
    await within.getByRole("button", { name, exact: true }).first().click();
    const file = await arrival;
    return { name: file.suggestedFilename(), bytes: await readFile(await file.path()) };
  }

  async value(testId: string): Promise<string | null> {
    return this.find(testId).getAttribute("data-value");
  }

  async scores(): Promise<Scores> {
    const read = async (split: string) => Number.parseFloat((await this.value(`score-${split}`)) ?? "");
    return { seen: await read("seen"), paraphrased: await read("paraphrased"), private: await read("private") };
  }

  /** Each epoch's loss, from the table behind its chart. */
  async losses(): Promise<number[]> {
    return (await this.page.locator("figure", { hasText: "(loss)" }).locator("td").allTextContents()).map(Number);
  }

  async link(): Promise<string> {
    return this.find("share-url").inputValue();
  }

  /** The link with one's own data in it. */
  async share(): Promise<string> {
    await this.find("share").click();
    await expect(this.find("share")).toHaveCount(0);
    return this.link();
  }

  async worker(): Promise<Worker> {
    return this.page.workers()[0] ?? this.page.waitForEvent("worker");
  }

  async expectWorkers(count: number): Promise<void> {
    await expect.poll(() => this.page.workers().length).toBe(count);
  }

  /** Runs `sabotage` inside a worker before its own code. */
  async tamperWith(worker: "train-cpu" | "train-webgpu" | "language-webgpu", sabotage: string): Promise<void> {
    await this.page.route(`**/workers/${worker}-*/worker.js`, async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, body: `${sabotage};\n${await response.text()}` });
    });
  }

  /** Serves the page as a build that could reach no published set would have written it. */
  async removeMirror(): Promise<void> {
    await this.page.route(this.site, async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, body: (await response.text()).replace(/"mirrored":\[.*?\]/, '"mirrored":[]') });
    });
  }

  /** For a test that breaks something on purpose, which the browser will log. */
  excuseFaults(pattern: RegExp): void {
    this.faults.splice(0, Infinity, ...this.faults.filter((fault) => !pattern.test(fault)));
  }
}
