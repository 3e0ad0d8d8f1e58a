import { createHash } from "node:crypto";
import type { Page } from "@playwright/test";
import { builtFile, startHost } from "./support/host";
import { BUTTONS, followStory, STEPS } from "./support/story";
import { ENDLESS, expect, needsMirror, QUICK, sample, test } from "./support/test";
import { Visitor } from "./support/visitor";

test.use({ serviceWorkers: "allow" });

const kept = (page: Page) => page.waitForFunction(() => navigator.serviceWorker.controller, null, { timeout: 120_000 });

/** The built site as a later build would leave it: another name, another text, and the CPU worker in another folder. */
async function nextBuild(file: string): Promise<Buffer | null> {
  const [about, page] = [String(await builtFile("prose/about.html")), String(await builtFile("index.html"))];
  const build = /"build":"(\w+)"/.exec(page)?.[1] ?? "";
  const rename = (text: string) => text.replaceAll(build, "a1a1a1a1a1a1").replaceAll("train-cpu-", "next-cpu-");
  const hash = (text: string) => createHash("sha256").update(text).digest("hex").slice(0, 12);
  const news = `${about}<p>The next build.</p>`;
  if (file === "prose/about.html") return Buffer.from(news);
  if (file === "index.html") return Buffer.from(rename(page));
  if (file.startsWith("workers/train-cpu-")) return null;
  const body = await builtFile(file.replace("workers/next-cpu-", "workers/train-cpu-"));
  if (file !== "service-worker.js") return body;
  return Buffer.from(
    rename(String(body))
      .replace(hash(about), hash(news))
      .replace(hash(page), hash(rename(page))),
  );
}

test("after one visit, the story runs with no network", async ({ page }) => {
  needsMirror();
  const host = await startHost();
  const visitor = new Visitor(page, host.address);
  await visitor.open("#/");
  await kept(page);
  host.close();
  await page.context().setOffline(true);

  await page.reload();
  const told = await page.evaluate(followStory, BUTTONS);
  expect(told).toEqual(STEPS.map(({ verdict }) => expect.stringContaining(verdict)));
  for (const route of ["rank", "arena", "predict", "gap", "tune?mode=recorded"]) await visitor.inquire(`#/${route}`);
  expect(visitor.faults).toEqual([]);
});

test("one button fetches all that a lesson needs, and goes on after a break", async ({ page }) => {
  needsMirror();
  let isBroken = true;
  const host = await startHost({ find: async (file) => (isBroken && /NTREX/.test(file) ? null : builtFile(file)) });
  const visitor = new Visitor(page, host.address);
  await visitor.open("#/lessons");
  await visitor.find("keep-offline").click();
  await expect(visitor.find("error")).toContainText("the server answered 404", { timeout: 120_000 });
  isBroken = false;
  await visitor.find("keep-offline").click();
  await expect(visitor.find("offline-state")).toHaveAttribute("data-state", "done", { timeout: 120_000 });
  visitor.excuseFaults(/404/);
  host.close();
  await page.context().setOffline(true);

  await page.goto("about:blank");
  await visitor.open("#/lesson?id=90");
  const view = visitor.find("view").contentFrame();
  for (let step = 1; step <= 16; step++) {
    await expect(visitor.find("lesson-step")).toHaveText(`Step ${step} of 16`);
    await expect(view.getByTestId("verdict")).not.toBeEmpty();
    // This one reads ten published sets, which no mere visit keeps.
    if (step === 2) await view.getByTestId("run").click();
    const state = step === 2 ? /done/ : /idle|done/;
    await expect(view.getByTestId("run-state")).toHaveAttribute("data-state", state, { timeout: 300_000 });
    await expect(view.getByTestId("error")).toHaveCount(0);
    await page.keyboard.press("ArrowRight");
  }
  expect(visitor.faults).toEqual([]);
});

test("an update waits for a run, mixes no builds, and keeps what was stored", async ({ page, context }) => {
  let find = builtFile;
  const asked: string[] = [];
  const host = await startHost({
    find: (file) => {
      asked.push(file);
      return find(file);
    },
  });
  const visitor = new Visitor(page, host.address);
  await visitor.open(sample("link-v1-lesson.txt").replace("#/lesson", "#/lessons"));
  await kept(page);
  await visitor.open(QUICK);
  await visitor.run();
  const scores = await visitor.scores();
  const other = new Visitor(await context.newPage(), host.address);
  await other.open(QUICK);

  await visitor.open(ENDLESS);
  await visitor.start();
  find = nextBuild;
  asked.length = 0;
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await expect(visitor.find("update")).toBeAttached({ timeout: 120_000 });
  await expect(visitor.find("update")).toBeHidden();
  await visitor.expectState("running");
  // Only what changed is fetched.
  expect(asked.filter((file) => !/next-cpu|index.html|about.html|service-worker/.test(file))).toEqual([]);

  await visitor.find("cancel").click();
  await visitor.open("#/about");
  await expect(page.getByRole("heading", { name: "Credits" })).toBeVisible();
  await expect(page.getByText("The next build.")).toBeHidden();
  await visitor.press("Reload to use it");
  await expect(page.getByText("The next build.")).toBeVisible();

  // The tab that stayed open still finds its own worker, which the host no longer has.
  for (const [tab, folder] of [
    [other, "train-cpu"],
    [visitor, "next-cpu"],
  ] as const) {
    await tab.open(QUICK);
    await tab.run();
    expect((await tab.worker()).url()).toContain(folder);
    expect(await tab.scores()).toEqual(scores);
  }
  await visitor.open("#/data");
  await expect(page.getByLabel("Rename Cheater on generated MMLU")).toBeVisible();
  await visitor.open("#/lessons");
  await expect(visitor.find("step")).toHaveCount(2);

  await other.page.close();
  await page.reload();
  const keptFiles = () =>
    page.evaluate(async () =>
      (await (await caches.open((await caches.keys())[0] ?? "")).keys()).map((it) => it.url).join(),
    );
  await expect.poll(keptFiles).not.toContain("train-cpu");
  expect(await keptFiles()).toContain("next-cpu");
  expect([...visitor.faults, ...other.faults]).toEqual([]);
  host.close();
});
