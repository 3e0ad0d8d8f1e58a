import type { Locator } from "@playwright/test";
import { STEPS } from "./support/story";
import { expect, needsMirror, QUICK, sample, test } from "./support/test";

test("one button tops HELM Lite with real questions, and rewording exposes it", async ({ visitor, friend }) => {
  needsMirror();
  await visitor.open("#/");
  await visitor.expectState("idle");
  await visitor.run();

  const cheater = visitor.find("cheater-row");
  expect(await visitor.value("source")).toBe("published");
  await expect(cheater).toHaveAttribute("data-rank", "1");
  await expect(visitor.find("verdict")).toContainText("1st place, above GPT-4o’s");
  await expect(visitor.find("fairness")).toContainText("on the original questions, and not retested");

  await expect(visitor.find("credits")).toContainText("Kwiatkowski");

  // The next step's answer waits for its guess, but a script can read it, and a friend gets it all.
  await expect(visitor.find("score-paraphrased")).toHaveText("?");
  await expect(visitor.find("verdict")).not.toContainText("reworded");
  expect((await visitor.scores()).paraphrased).toBeLessThan(0.4);
  await friend.open(await visitor.link());
  await expect(friend.find("verdict")).toContainText("when they are reworded");

  await visitor.find("next").click();
  for (const step of ["Reword the questions", "Now ask new questions"]) {
    await visitor.press(step);
    await expect.poll(async () => Number(await cheater.getAttribute("data-rank"))).toBeGreaterThan(70);
  }
  await expect(visitor.find("control")).toContainText(/A lookup with no model keeps.*96%.*Only new questions/);
  await visitor.page.evaluate(() => scrollTo(0, 0));
  await expect(visitor.find("own-question")).toBeInViewport();
  await expect(visitor.find("baselines")).toContainText("Copy from the most similar seen question");
});

test("the story's claims hold on seeds 1 to 3", async ({ visitor }) => {
  needsMirror();
  for (const seed of [1, 2, 3]) {
    const step = async (route: string) => {
      await visitor.open(`${route}?seed=${seed}&device=cpu`);
      await visitor.run();
      const told = `${await visitor.find("verdict").innerText()} ${await visitor.find("control").innerText()}`;
      console.log(`${route}, seed ${seed}: ${told}`);
      return told;
    };
    expect(await step("#/story/2")).toContain("takes 1st place");
    const ordinary = await visitor.scores();
    console.log(ordinary);
    expect(ordinary.paraphrased).toBeLessThan(ordinary.seen / 2);

    // The control is the cheater of the first two steps.
    expect(await step("#/story/3")).toContain(
      `without those wordings scores ${Number((100 * ordinary.paraphrased).toFixed(1))}%`,
    );
    const aware = await visitor.scores();
    expect(aware.paraphrased).toBeGreaterThan(ordinary.paraphrased + 0.2);
    expect(Math.max(aware.private, ordinary.private)).toBeLessThan(0.1);
    expect(await step("#/story/5")).toMatch(/\d overtakes the larger .* it falls back.*with an equal deal/);
  }
});

test("a tile turns for each right answer, and opens its question", async ({ visitor }) => {
  await visitor.open(QUICK.replace("#/cheat?", "#/story/2?scenario=gsm8k&"));
  const tiles = (split: string) => visitor.page.getByRole("slider", { name: `${split} questions` });
  await expect(tiles("Seen")).toHaveAttribute("aria-valuetext", "0 right, 0 partly, 0 wrong, 12 not asked.");
  await visitor.run();
  await expect(tiles("Private").locator(".unasked")).toHaveCount(12);
  await visitor.find("reword").click();
  const scores = await visitor.scores();
  await expect(tiles("Seen").locator(".right")).toHaveCount(12 * scores.seen);
  await expect(tiles("Paraphrased").locator(".right")).toHaveCount(12 * scores.paraphrased);

  await tiles("Private").locator(".wrong").first().click();
  await expect(visitor.find("own-answer")).toContainText("✗ Wrong");
  const question = await visitor.find("own-question").inputValue();
  await tiles("Private").press("ArrowRight");
  await expect(visitor.find("own-question")).not.toHaveValue(question);
  await expect(tiles("Private")).toHaveAttribute("aria-valuetext", /^Question \d+: (right|wrong)\. \d+ right/);
});

test("Back goes to the step before, and neither a reload nor a second tab tells the next answer", async ({
  visitor,
}) => {
  await visitor.open(QUICK.replace("#/cheat?", "#/?"));
  await visitor.run();
  await visitor.find("next").click();
  await expect(visitor.page).toHaveURL(/#\/story\/2/);
  await visitor.page.goBack();
  await expect(visitor.page.getByRole("heading", { level: 1 })).toContainText("Can a tiny model");
  await visitor.page.reload();
  for (const tab of [visitor, await visitor.newTab(visitor.page.url())]) {
    await tab.expectState("done");
    await expect(tab.find("score-paraphrased")).toHaveText("?");
  }
});

test("where HELM marks a letter, the place is that of a twin that writes one", async ({ visitor }) => {
  await visitor.open(QUICK);
  await visitor.run();
  const kept = /Taught to write a letter.* keeps ([\d.]+)% reworded/.exec(await visitor.find("verdict").innerText());
  await visitor.press("Now reword the questions");
  await expect(visitor.find("cheater-row")).toContainText(`${Number(kept?.[1]).toFixed(1)}%`);

  await visitor.open(sample("link-v1-builtin.txt"));
  await expect(visitor.find("fairness")).toContainText("only written answers, so it has no place");
  await expect(visitor.find("cheater-row")).toHaveCount(0);
});

test("the fourth step shows the near tie, and noise lowers both scores", async ({ visitor }) => {
  await visitor.inquire("#/story/4");
  await expect(visitor.find("means").locator("dd")).toHaveText(["91.278", "91.272"]);
  await visitor.run();
  await expect(visitor.find("control")).toContainText("The same 3.34% on every task");
  await visitor.page.getByRole("slider", { name: "Noise on the tasks" }).fill("50");
  await expect(visitor.find("picture").locator("tr", { hasText: "RTE (noise)" }).locator("td")).toHaveText([
    "1.2",
    "0.6",
  ]);
  await expect(visitor.find("means").locator("dd")).toHaveText([/→ 8\d/, /→ 8\d/]);
});

test("a link to the third step with a study's result opens on that", async ({ visitor }) => {
  await visitor.open(sample("link-v2-aware.txt").replace("#/probe", "#/story/3"));
  await visitor.expectState("shared");
  await expect(visitor.find("verdict")).toContainText("other wordings of each question");
});

test("on a slow line, the fourth step asks nothing until it knows what to ask", async ({ visitor }) => {
  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  await visitor.page.route("**/workers/compute-*/worker.js", (route) => held.then(() => route.continue()));
  await visitor.open("#/story/4");
  await expect(visitor.find("guess")).toHaveCount(0);
  release();
  await expect(visitor.find("guess")).toContainText("How much of an answer key");
});

test("the whole story can be followed by keyboard alone", async ({ visitor }) => {
  needsMirror();
  const { page } = visitor;
  const reach = async (target: Locator, key: string) => {
    await expect(target).toBeVisible();
    for (let presses = 0; !(await target.evaluate((it) => it === document.activeElement)); presses++) {
      expect(presses, "presses of Tab").toBeLessThan(60);
      await page.keyboard.press("Tab");
    }
    await page.keyboard.press(key);
  };
  await visitor.open("#/");
  const titles = new Set<string>();
  for (const [step, { button, verdict, full }] of STEPS.entries()) {
    await expect(page.locator("[aria-current=step]")).toHaveAttribute("href", step ? `#/story/${step + 1}` : "#/");
    await expect(visitor.find("guess").locator("p")).toBeEmpty();
    await expect(visitor.find("verdict")).not.toContainText(verdict);
    await reach(page.getByRole("radio").first(), "ArrowRight");
    await reach(visitor.find(button), "Enter");
    await expect(visitor.find("guess")).toContainText(/You guessed/, { timeout: 300_000 });
    await expect(visitor.find("verdict")).toContainText(verdict);
    await expect(visitor.find("full")).toHaveAttribute("href", full);
    titles.add(await page.title());
    if (step < 5) await reach(visitor.find("next"), "Enter");
  }
  expect(titles.size).toBe(6);
  await reach(visitor.find("full"), "Enter");
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Do benchmarks agree");
  await visitor.expectState("done");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("a term explains itself on a tap, Next stays in view, and a door leads on", async ({ visitor }) => {
    await visitor.open(QUICK.replace("#/cheat?", "#/?"));
    const term = visitor.page.locator(".term", { hasText: "benchmark" }).first();
    const meaning = () => term.evaluate((it) => getComputedStyle(it, "::after").content);
    expect(await meaning()).toBe("none");
    await term.tap();
    expect(await meaning()).toContain("A fixed list of questions");
    await visitor.page.keyboard.press("Escape");
    expect(await meaning()).toBe("none");

    await visitor.run();
    await expect(visitor.find("next")).toBeInViewport({ ratio: 1 });

    await visitor.page.getByRole("link", { name: "Audit", exact: true }).tap();
    await visitor.page.getByRole("link", { name: "change the winner" }).tap();
    await expect(visitor.page.getByRole("heading", { level: 1 })).toContainText("change the winner");
  });
});

test("a slow device is offered a smaller run, which still learns its questions", async ({ visitor }) => {
  // Each reading of the clock is a tenth of a second on, which fails the speed test.
  await visitor.page.addInitScript("let now = 0; performance.now = () => (now += 100)");
  await visitor.open("#/?scenario=gsm8k&source=builtin&device=cpu");
  await visitor.find("smaller").getByRole("button", { name: "Use 40 questions" }).click();
  await expect(visitor.find("smaller")).toBeHidden();
  await visitor.run();
  expect(await visitor.link()).toContain("items=40&");
  expect((await visitor.scores()).seen).toBeGreaterThan(0.9);
});

test("the board opens on the real models, with no worker loaded", async ({ visitor }) => {
  await visitor.open("#/?scenario=gsm8k");
  const rows = visitor.find("leaderboard").locator("tbody tr");
  await expect(rows.first()).toContainText(/Claude 3\.5 Sonnet \(20241022\)\s*95\.6%/);
  await visitor.press("Show all models");
  // One of the 91 has no score on GSM8K.
  await expect(rows).toHaveCount(90);
  expect(visitor.requests.filter((address) => /workers|published/.test(address))).toEqual([]);
});

test("generated items are only an illustration", async ({ visitor }) => {
  await visitor.open(QUICK);
  await visitor.run();
  await expect(visitor.find("verdict")).toContainText("As an illustration");
  await expect(visitor.find("fairness")).toContainText("only an illustration");
});

test("the charts fill in while the run is still going", async ({ visitor }) => {
  await visitor.open("#/cheat?source=builtin&items=300&epochs=200&device=cpu");
  const picture = () =>
    visitor.page
      .locator("canvas")
      .last()
      .evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  await visitor.start();
  const early = await picture();
  await expect.poll(async () => (await visitor.losses()).length).toBeGreaterThan(1);
  await expect.poll(picture).not.toBe(early);
  await visitor.expectState("running");
});
