import { expect, needsMirror, sample, test } from "./support/test";
import type { Visitor } from "./support/visitor";

const GRID = "#/cheat?mode=transfer&source=builtin&items=6&batch=3&device=cpu";

/** The rows of the table behind the main picture. */
async function rows({ page }: Visitor): Promise<string[][]> {
  const found = await page.locator(".picture figure tbody tr").all();
  return Promise.all(found.map((row) => row.locator("th, td").allTextContents()));
}

async function doneSoFar(visitor: Visitor): Promise<number> {
  return Number.parseInt(/(\d+) of \d+ models/.exec(await visitor.find("run-state").innerText())?.[1] ?? "0", 10);
}

test("the grid fills in on several workers, and only its diagonal is lit", async ({ visitor, friend }) => {
  await visitor.page.addInitScript(`Object.defineProperty(navigator, "hardwareConcurrency", { value: 4 })`);
  await visitor.open(GRID);
  await visitor.expectState("idle");
  await expect(visitor.find("paper")).toContainText(/The paper’s figures, not ours.*97%/);

  let workers = 0;
  visitor.page.on("worker", () => workers++);
  await visitor.run();
  expect(workers).toBe(3);
  for (const [trained, tested, score] of await rows(visitor)) {
    expect(Number.parseFloat(score ?? "") > 50, `${trained} on ${tested}: ${score}`).toBe(trained === tested);
  }

  // With another number of workers, the figures are the same.
  await friend.open(await visitor.link());
  await friend.expectState("shared");
  await expect(friend.find("verdict")).toHaveText(`Shared result ${await visitor.find("verdict").innerText()}`);
  await friend.run();
  await expect(friend.find("reproduction")).toHaveText("Reproduced: every score matches the shared result.");
  await visitor.open("#/data");
  await expect(visitor.page.getByText("10 models, tests of 6 questions")).toBeVisible();
});

test("a grid that is cancelled and reloaded keeps its cells, and goes on", async ({ visitor }) => {
  await visitor.page.addInitScript(`Object.defineProperty(navigator, "hardwareConcurrency", { value: 1 })`);
  await visitor.open(`${GRID}&epochs=60`);
  await visitor.find("run").click();
  await expect.poll(() => doneSoFar(visitor), { intervals: [20] }).toBeGreaterThan(0);
  await visitor.find("cancel").dispatchEvent("click");
  await visitor.expectState("idle");
  await visitor.expectWorkers(0);
  const [done, before] = [await doneSoFar(visitor), await rows(visitor)];
  expect(before.filter((row) => row[2] !== "–")).toHaveLength(10 * done);

  await visitor.page.reload();
  await expect(visitor.find("run")).toHaveText("Go on");
  expect(await rows(visitor)).toEqual(before);
  await visitor.run();
  await expect(visitor.find("run-state")).toContainText(`with ${done} model`);
  expect(await rows(visitor)).toEqual(expect.arrayContaining(before.filter((row) => row[2] !== "–")));
});

test("the story's end leads to all ten, which tops HELM Lite", async ({ visitor }) => {
  needsMirror();
  await visitor.open(sample("link-v2-live.txt").replace("#/tune", "#/story/5"));
  await visitor.find("next").click();
  await expect(visitor.find("verdict")).toContainText("on average");
  await visitor.run();
  await visitor.find("finale").getByRole("link", { name: "Train on all ten" }).click();
  await visitor.page.getByLabel("Test questions").fill("4");
  await visitor.page.getByLabel("Test questions").blur();
  await visitor.page.getByText("More settings").click();
  await visitor.page.getByLabel("Batch size").fill("4");
  await visitor.page.getByLabel("Batch size").blur();
  await visitor.run();
  await expect(visitor.find("verdict")).toContainText(/is 1st of 9\d on HELM Lite.*on private questions 9\d/);
});

test("published sets name their stand-ins, and count what was left out", async ({ visitor }) => {
  needsMirror();
  await visitor.open("#/cheat?mode=holdout&held=medqa&items=2&epochs=2&device=cpu");
  await visitor.run();
  expect(await visitor.value("source")).toBe("published");
  await expect(visitor.page.locator(".picture figure")).toContainText("XQuAD for NarrativeQA");
  await expect(visitor.find("left-out")).toContainText(/Left out whole.*43 of 1,149 in MedQA.*Shortened.*in XQuAD/);

  await visitor.open("#/cheat?scenario=xquad&items=12&batch=4&device=cpu");
  await visitor.run();
  await expect(visitor.find("verdict")).toContainText("With a stand-in for NarrativeQA");
  await expect(visitor.find("left-out")).toContainText(/\d+ of the 12 questions could not be reworded/);
  await expect(visitor.page.getByText("The passage was shortened").first()).toBeVisible();
});

test("without the published sets, a grid runs on generated ones and offers the download", async ({ visitor }) => {
  await visitor.removeMirror();
  await visitor.open("#/cheat?mode=holdout&held=math&items=2&epochs=2&device=cpu");
  await expect(visitor.find("download")).toContainText(/Download [\d,]+ KB/);
  await visitor.run();
  expect(await visitor.value("source")).toBe("builtin");
});

test("a leak buys about its own share of the test", async ({ visitor }) => {
  await visitor.open("#/cheat?mode=leak&source=builtin&items=12&practice=10&batch=4&device=cpu");
  await visitor.run();
  const scores = (await rows(visitor)).map((row) => Number.parseFloat(row[1] ?? ""));
  expect([scores[0] ?? 100, scores[4] ?? 0, scores[6]].map((score) => Math.round((score ?? 0) / 50))).toEqual([
    0, 1, 2,
  ]);
});

test("each preset states its cost, and one that would not fit is refused with what would", async ({ visitor }) => {
  needsMirror();
  await visitor.open("#/cheat?scenario=medqa&batch=64&device=cpu");
  const presets = visitor.page.getByLabel("Model, and its cost on this device");
  await expect(presets.locator("option")).toHaveText(Array(6).fill(/: about \d+ (s|min|h), [\d,]+ MB$/));
  await presets.selectOption("5");
  await expect(visitor.page).toHaveURL(/rate=0\.003&model=encoder-decoder&size=medium/);
  await expect(visitor.find("error")).toContainText(/limit is 1,000 MB\. A batch of \d+ would fit/);
  await visitor.find("run").click();
  await visitor.expectState("idle");
  await visitor.press(/Use a batch of/);
  await expect(visitor.find("error")).toHaveCount(0);
  expect(visitor.requests.filter((address) => address.includes("workers"))).toEqual([]);
});

test("the probe shows the changed words, and its marking changes without a new run", async ({ visitor }) => {
  await visitor.open("#/probe?scenario=mmlu&source=builtin&items=16&batch=4&seed=1&device=cpu&variants=0");
  await visitor.run();
  const written = await visitor.scores();
  expect([written.seen, written.paraphrased < 0.6]).toEqual([1, true]);
  await expect(visitor.find("item").first().locator("mark").first()).toBeVisible();
  await expect(visitor.find("own-answer")).toContainText("✓ Right");
  await expect(visitor.find("panel")).toContainText(/gets [\d.]+% with no question at all/);

  await visitor.page.getByLabel("The model answers by").selectOption("choice");
  await expect.poll(async () => (await visitor.scores()).paraphrased).toBeGreaterThan(written.paraphrased);
  await expect(visitor.find("picture")).toContainText("taking its likeliest choice");
  await visitor.page.getByLabel("Answers are marked by").selectOption("fuzzy");
  await visitor.page.getByLabel("Least likeness").fill("0.6");
  await visitor.expectState("done");
  expect(await visitor.link()).toContain("scoring=choice&marking=fuzzy&threshold=0.6&result=2.");
});

test("the paraphraser can be tried, and leaves names, numbers and markup alone", async ({ visitor }) => {
  await visitor.open("#/probe");
  await visitor.page.getByLabel("Any English question").fill("Big Ben is not a big <b>clock</b> of 12 tons.");
  await expect(visitor.find("reworded")).toContainText("Big Ben is not a large <b>clock</b> of 12 tons.");
  await expect(visitor.find("reworded").locator("mark")).toHaveText(["large"]);
  await visitor.page.getByRole("slider", { name: "Strength" }).fill("0");
  await expect(visitor.find("reworded")).toContainText("left out of the paraphrased score");
});

test("on ParaRel, ten known paraphrases win back nearly all of what the probe took", async ({ visitor }) => {
  needsMirror();
  const run = async (variants: number) => {
    await visitor.open(`#/probe?scenario=pararel&source=published&items=40&seed=1&device=cpu&variants=${variants}`);
    await visitor.run();
    return visitor.scores();
  };
  const [naive, aware] = [await run(0), await run(10)];
  expect(aware.paraphrased - naive.paraphrased).toBeGreaterThanOrEqual(0.85 * (naive.seen - naive.paraphrased));
  expect(aware.private).toBeLessThanOrEqual(0.1);
});

test("the visitor guesses before the detector's findings on each model are shown", async ({ visitor }) => {
  await visitor.open(sample("link-v2-detector.txt"));
  await expect(visitor.find("verdict")).toContainText(/flags \d+ of 10.*false-alarm rate is 2%/);
  await expect(visitor.find("suspect")).toHaveCount(6);
  await expect(visitor.find("line-up")).not.toContainText(/Clean|Trained on/);
  await visitor.page.getByLabel("A cheated").check();
  await visitor.press("Reveal the answers");
  await expect(visitor.find("suspect")).toHaveText(Array(6).fill(/(Clean|Trained on \d+%).*The detector/));
  await expect(visitor.find("line-up")).toContainText(/You judged \d of 6 rightly/);
});
