// Each kind of stored result opens, and is run again. The samples are from the first engine.

import { expect, needsMirror, sample, test } from "./support/test";

/** What each gives today. If one stops matching, raise ENGINE_VERSION or the generator's VERSION, and add a file. */
const TODAY = sample("links-engine-3.tsv")
  .split("\n")
  .map((line) => line.split("\t") as [string, string]);

for (const [name, today] of TODAY) {
  test(`${name} opens on its result, and any difference on running it again is explained`, async ({ visitor }) => {
    if (name.includes("published")) needsMirror();
    await visitor.open(sample(name));
    await visitor.expectState("shared");
    const before = await visitor.losses();
    await visitor.run();
    await expect(visitor.find("reproduction")).toContainText(/The engine was version 1.*rounds differently/);
    expect(new URL(await visitor.link()).hash).toBe(today);
    if (!name.startsWith("link-v1")) return;
    // The first engine used only burn's own operations, so this holds a whole fused run to a plain one.
    expect(before).toHaveLength(30);
    expect((await visitor.losses()).slice(0, 5)).toEqual(before.slice(0, 5).map((loss) => expect.closeTo(loss, 3)));
  });
}
