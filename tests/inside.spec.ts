import { expect, QUICK, test } from "./support/test";

test.beforeEach(async ({ visitor }) => {
  await visitor.open(QUICK);
  await visitor.run();
});

test("the listed answers add up to the scores", async ({ visitor }) => {
  const right = (split: string) => visitor.find("item").locator(`[data-split=${split}] .right`).count();
  const scores = await visitor.scores();
  await visitor.press("Show more questions");
  await expect(visitor.find("item")).toHaveCount(12);
  expect([(await right("seen")) / 12, (await right("paraphrased")) / 12]).toEqual([scores.seen, scores.paraphrased]);

  await visitor.press("Private (12)");
  await visitor.press("Show more questions");
  await expect(visitor.find("item").locator("[data-split=private]")).toHaveCount(12);
  expect((await right("private")) / 12).toBe(scores.private);
});

test("a typed rewording gets the answer that the list gives for the same words", async ({ visitor }) => {
  const item = visitor.find("item").nth(2);
  const said = async (split: string) => (await item.locator(`[data-split=${split}] .said`).textContent()) ?? "";
  await item.getByRole("button", { name: "Reword it yourself" }).click();
  await expect(visitor.find("own-question")).toBeFocused();
  await expect(visitor.find("own-answer")).toHaveText(await said("seen"));

  await visitor.find("own-question").fill(await item.locator("[data-split=paraphrased] .question").innerText());
  await expect(visitor.find("own-answer")).toHaveText(await said("paraphrased"));
});

test("any typed text gets an answer or a reason", async ({ visitor }) => {
  const replies: [string, string | RegExp][] = [
    ["~".repeat(999), /999 tokens long, and this model can read at most \d+/],
    ["<b>日本語</b> 🙂", "The model says"],
    ["  ", "Type a question."],
  ];
  for (const [question, reply] of replies) {
    await visitor.find("own-question").fill(question);
    await expect(visitor.find("own-answer")).toContainText(reply);
  }
});

test("a chart can be read from the keyboard", async ({ visitor }) => {
  const chart = visitor.page.locator("figure", { hasText: "(loss)" });
  for (const _ of [30, 29]) await chart.locator("canvas").press("ArrowLeft");
  await expect(chart.locator("[aria-live]")).toHaveText(
    `Epoch: 29 · Loss: ${(await visitor.losses())[28]?.toFixed(4)}`,
  );
});
