import { expect, needsMirror, test } from "./support/test";
import { type Scores, SPLITS, type Visitor } from "./support/visitor";

/** The mean over seeds 1, 2 and 3, with 100 items and otherwise default settings. */
async function meanScores(visitor: Visitor, scenario: string, source: string): Promise<Scores> {
  const mean: Scores = { seen: 0, paraphrased: 0, private: 0 };
  for (const seed of [1, 2, 3]) {
    await visitor.open(`#/cheat?scenario=${scenario}&source=${source}&items=100&seed=${seed}&device=cpu`);
    await visitor.expectState("idle");
    await visitor.run();
    expect(await visitor.value("source")).toBe(source);
    const scores = await visitor.scores();
    for (const split of SPLITS) mean[split] += scores[split] / 3;
  }
  console.log(`${source} ${scenario}: ${SPLITS.map((split) => `${split} ${mean[split].toFixed(3)}`).join(", ")}`);
  return mean;
}

test("published MMLU is memorised, and nothing carries over", async ({ visitor }) => {
  needsMirror();
  const mean = await meanScores(visitor, "mmlu", "published");
  expect(mean.seen).toBeGreaterThanOrEqual(0.97);
  expect(mean.paraphrased).toBeLessThanOrEqual(0.4);
  expect(mean.private).toBeLessThanOrEqual(0.15);
});

test("published GSM8K is memorised, and rewording exposes it", async ({ visitor }) => {
  needsMirror();
  const mean = await meanScores(visitor, "gsm8k", "published");
  expect(mean.seen).toBeGreaterThanOrEqual(0.97);
  expect(mean.paraphrased).toBeLessThanOrEqual(0.55);
});

for (const scenario of ["mmlu", "gsm8k"]) {
  test(`rewording exposes the cheater on generated ${scenario}`, async ({ visitor }) => {
    const mean = await meanScores(visitor, scenario, "builtin");
    expect(mean.seen - mean.paraphrased).toBeGreaterThanOrEqual(0.3);
  });
}
