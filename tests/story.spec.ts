import { expect, needsMirror, QUICK, test } from "./support/test";

test("one button tops HELM Lite with real MMLU items, and rewording exposes it", async ({ visitor }) => {
  needsMirror();
  await visitor.open("#/");
  await visitor.expectState("idle");
  await visitor.run();

  const cheater = visitor.find("cheater-row");
  expect(await visitor.value("source")).toBe("published");
  await expect(cheater).toHaveAttribute("data-rank", "1");
  await expect(visitor.find("verdict")).toContainText("1st place, above GPT-4o’s 74.8%");
  await expect(visitor.find("fairness")).toContainText("on the original questions, and not retested");
  await expect(visitor.find("leaderboard")).toContainText("guessing: 25%");
  await expect(visitor.find("credits")).toContainText("Hendrycks");
  await expect(visitor.find("item")).toContainText(/Seen.*✓ Right.*Paraphrased.*✗ Wrong/s);
  await expect(visitor.find("baselines")).toContainText("Copy from the most similar seen question");

  for (const step of ["Now reword the questions", "Now ask new questions"]) {
    await visitor.press(step);
    await expect.poll(async () => Number(await cheater.getAttribute("data-rank"))).toBeGreaterThan(80);
  }
});

test("the board opens on the real models, with no worker loaded", async ({ visitor }) => {
  await visitor.open("#/cheat?scenario=gsm8k");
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
