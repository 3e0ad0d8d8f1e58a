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

// A run on the CPU repeats exactly, so a score that moves needs a new version of the engine.
const MEANS: [source: string, scenario: string, means: Scores][] = [
  ["published", "mmlu", { seen: 1, paraphrased: 0.047, private: 0.02 }],
  ["published", "gsm8k", { seen: 1, paraphrased: 0.147, private: 0.02 }],
  ["builtin", "mmlu", { seen: 1, paraphrased: 0.107, private: 0.05 }],
  ["builtin", "gsm8k", { seen: 0.993, paraphrased: 0.04, private: 0.02 }],
];

for (const [source, scenario, expected] of MEANS) {
  test(`${source} ${scenario} is memorised, rewording exposes it, and nothing carries over`, async ({ visitor }) => {
    if (source === "published") needsMirror();
    const mean = await meanScores(visitor, scenario, source);
    for (const split of SPLITS) expect(mean[split], split).toBeCloseTo(expected[split], 3);
  });
}
