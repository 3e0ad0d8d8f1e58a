// `#/bench`. How long a step takes is the benchmark's business; these check what is done with the timings.

import { expect, HARDWARE, sample, test } from "./support/test";
import type { Visitor } from "./support/visitor";

const SPEEDS = "goodhart.speeds.v1";
const SMALL = "#/cheat?source=builtin&items=4&epochs=2";

const stored = (visitor: Visitor) => visitor.page.evaluate((key) => localStorage.getItem(key), SPEEDS);
const list = async (visitor: Visitor, name: string) =>
  JSON.parse((await visitor.find("step-ms").getAttribute(name)) ?? "") as number[];

test("a timing is the median of its steps, is kept, and opens for a friend", async ({ visitor, friend }) => {
  await visitor.open("#/bench?device=cpu&steps=5");
  await visitor.expectState("idle");
  await visitor.run();
  const median = Number(await visitor.value("step-ms"));
  expect(median).toBeCloseTo((await list(visitor, "data-steps")).slice(3).toSorted((a, b) => a - b)[2] ?? 0, 1);
  expect(Number((await stored(visitor))?.split(" ")[1]) / 1e3).toBeCloseTo(median, 1);
  await visitor.expectWorkers(0);

  await friend.open(await visitor.link());
  await friend.expectState("shared");
  expect([await friend.value("step-ms"), await friend.value("device")]).toEqual([String(median), "cpu"]);
  await expect(friend.find("run")).toHaveText("Reproduce");
  expect(await stored(friend)).toBeNull();
});

test("the timed steps have the same losses on both devices", async ({ visitor }) => {
  const losses: number[][] = [];
  for (const device of ["cpu", "webgpu"]) {
    await visitor.open(`#/bench?device=${device}&steps=1`);
    await visitor.run();
    expect(await visitor.value("device")).toBe(device);
    losses.push(await list(visitor, "data-losses"));
  }
  expect(losses[0]).toHaveLength(4);
  expect(losses[1]).toEqual(losses[0]?.map((loss) => expect.closeTo(loss, 4)));
});

test("a stored link opens whole and as text, and a cut one says so", async ({ visitor }) => {
  await visitor.open(sample("link-v1-bench.txt"));
  await expect(visitor.find("verdict")).toContainText(/Shared result.*7\.5 ms on WebGPU.*13\.5 times as long/);
  await expect(visitor.page.getByText("adapter: acme <b>.")).toBeVisible();
  await visitor.open(sample("link-v1-bench.txt").slice(0, -6));
  await visitor.expectState("idle");
  await expect(visitor.page.getByText("cut off or damaged")).toBeVisible();
});

test("too many steps are refused with the limit, and Cancel ends a timing", async ({ visitor }) => {
  await visitor.open("#/bench?steps=5000");
  await expect(visitor.find("error")).toContainText("from 1 to 1000");
  await visitor.open("#/bench?device=cpu&shape=wide&steps=1000");
  await visitor.find("run").click();
  await visitor.expectWorkers(1);
  await visitor.find("cancel").click();
  await visitor.expectState("idle");
  await visitor.expectWorkers(0);
});

for (const [device, speeds] of Object.entries({ cpu: "2 20000 9000 8000", webgpu: "3 90000000 900 100 10 1000" })) {
  test(`by a device's timings, “auto” takes ${device}`, async ({ visitor }) => {
    await visitor.page.addInitScript(`${HARDWARE}; localStorage.setItem("${SPEEDS}", "${speeds}")`);
    await visitor.open(SMALL);
    await visitor.run();
    expect(await visitor.value("device")).toBe(device);
    await expect(visitor.find("device-remark")).toContainText("By this device’s timings");
  });
}
