// Goodhart, jax-js and TensorFlow.js take the same steps from the same weights, in turn, in one browser.

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Browser, Page } from "@playwright/test";
import { build } from "esbuild";
import { builtFile, startHost } from "../support/host";
import { expect, test } from "../support/test";
import { Visitor } from "../support/visitor";
import { confineToCores, describeMachine, matrixRates, timeRun } from "./measure";
import { type Device, gigaflops, type Laps, SHAPES, WARM_UP } from "./peers/reference";

type Name = keyof typeof SHAPES;
/**
 * Rounds, in each the further steps of warm-up and the timed ones, and the lead to have. The browser is still optimising WebAssembly for
 * the first second, on the same core, and a shared core's speed wanders. A software adapter takes seconds over a step.
 */
const RACES: [Device, Name, rounds: number, settling: number, steps: number, lead: number][] = [
  ["cpu", "reference", 5, 20, 40, 2],
  ["cpu", "reference", 5, 0, 20, 2],
  ["cpu", "wide", 1, 0, 3, 1],
  ["cpu", "long", 2, 3, 5, 1],
  ["webgpu", "reference", 5, 0, 3, 1.3],
  ["webgpu", "wide", 1, 0, 1, 1.3],
  ["webgpu", "long", 5, 0, 1, 1.3],
];
/** The first losses. Rounding sets later ones apart. */
const COMPARED = 20;
/** A page keeps the core busy for a second after it has loaded. Each side gets this long, as from a person. */
const LOADING_MILLISECONDS = 2000;
const PEERS = { "jax-js": "jax", "TensorFlow.js": "tensorflow" };

/** In a page or a worker: at each read-back, tells of the dispatches and submits since the last. */
const COUNTER = `{
  const [counts, channel] = [[0, 0], new BroadcastChannel("counts")];
  const wrap = (owner, name, before) => {
    const real = owner.prototype[name];
    owner.prototype[name] = function (...all) { before(); return real.apply(this, all); };
  };
  wrap(GPUComputePassEncoder, "dispatchWorkgroups", () => counts[0]++);
  wrap(GPUQueue, "submit", () => counts[1]++);
  wrap(GPUBuffer, "mapAsync", () => { channel.postMessage(counts); counts.fill(0); });
}`;
const LISTENER = `self.counts = []; new BroadcastChannel("counts").onmessage = ({ data }) => self.counts.push(data)`;

interface Result extends Laps {
  /** The last step's dispatches and submits. */
  counts?: [number, number];
}

const confined = confineToCores(1);

async function peersFile(file: string): Promise<Buffer | null> {
  const peer = /^peers\/(\w+)\.js$/.exec(file)?.[1];
  if (file === "peers/index.html") return Buffer.from("<!doctype html><title>Peers</title>");
  if (file.startsWith("peers/tfjs/"))
    return readFile(join("node_modules/@tensorflow/tfjs-backend-wasm/dist", file.slice(11)));
  if (!peer) return builtFile(file);
  const contents = `export { ${peer} as peer } from "./${peer}"; export { time } from "./reference";`;
  const stdin = { contents, resolveDir: join(import.meta.dirname, "peers") };
  const { outputFiles } = await build({ stdin, bundle: true, format: "esm", write: false });
  return Buffer.from(outputFiles[0]?.contents ?? "");
}

async function ours(page: Page, site: string, device: Device, shape: Name, steps: number): Promise<Result> {
  const visitor = new Visitor(page, site);
  await visitor.tamperWith("train-webgpu", COUNTER);
  await visitor.open(`#/bench?device=${device}&shape=${shape}&steps=${steps}`);
  // The peers' pages draw nothing meanwhile, and nobody polls them.
  await page.addStyleTag({ content: "progress { visibility: hidden }" });
  await page.waitForTimeout(LOADING_MILLISECONDS);
  await visitor.find("run").evaluate(timeRun);
  await visitor.finish();
  expect(await visitor.value("device")).toBe(device);
  const list = async (name: string) => JSON.parse((await visitor.find("step-ms").getAttribute(name)) ?? "") as number[];
  const [milliseconds, losses] = [(await list("data-steps")).slice(WARM_UP), await list("data-losses")];
  // After these steps, the page times twice six laps with next to no arithmetic.
  return { milliseconds, losses, counts: await page.evaluate("self.counts.at(-13)") };
}

async function theirs(
  page: Page,
  site: string,
  peer: string,
  device: Device,
  shape: Name,
  steps: number,
): Promise<Result> {
  await page.addInitScript(COUNTER);
  await page.goto(`${site}peers/index.html`);
  await page.evaluate(`import("./${peer}.js").then(() => {})`);
  await page.waitForTimeout(LOADING_MILLISECONDS);
  const call = `time(peer, "${device}", ${JSON.stringify(SHAPES[shape])}, ${WARM_UP}, ${steps})`;
  const laps: Laps = await page.evaluate(`import("./${peer}.js").then(({ time, peer }) => ${call})`);
  return { ...laps, counts: await page.evaluate("self.counts.at(-1)") };
}

async function race(
  browser: Browser,
  [device, shape, rounds, ...usual]: (typeof RACES)[0],
): Promise<Map<string, Result>> {
  const host = await startHost({ find: peersFile });
  const results = new Map<string, Result>();
  for (let round = 0; round < rounds; round++) {
    for (const [name, peer] of [["Goodhart", ""], ...Object.entries(PEERS)] as [string, string][]) {
      // TensorFlow.js is several times slower than either, and one round of it takes minutes on a software adapter.
      if (peer === "tensorflow" && (round > 0 || (device === "webgpu" && shape !== "reference"))) continue;
      // Five of TensorFlow.js's steps last as long as forty of the others'.
      const [settling, steps] = peer === "tensorflow" ? [Math.min(usual[0], 3), Math.min(usual[1], 5)] : usual;
      const page = await browser.newPage({ serviceWorkers: "block" });
      await page.addInitScript(LISTENER);
      const result = await (peer
        ? theirs(page, host.address, peer, device, shape, settling + steps)
        : ours(page, host.address, device, shape, settling + steps));
      results.set(name, {
        ...result,
        milliseconds: [...(results.get(name)?.milliseconds ?? []), ...result.milliseconds.slice(settling)],
      });
      await page.close();
    }
  }
  host.close();
  return results;
}

function spread({ milliseconds }: Laps): [number, number, number] {
  const sorted = milliseconds.toSorted((a, b) => a - b);
  return [sorted.length >> 1, 0, -1].map((place) => sorted.at(place) ?? Number.NaN) as [number, number, number];
}

for (const lengths of RACES) {
  const [device, shape, , settling, steps, target] = lengths;
  test(`the ${shape} step on ${device}, ${settling + steps} times`, async ({ browser, visitor }) => {
    await visitor.open("#/about");
    const { peak } = await matrixRates(visitor.page);
    const adapter = "navigator.gpu.requestAdapter().then(({ info }) => info.vendor + ' ' + info.architecture)";
    const where = device === "cpu" ? await describeMachine(visitor.page) : await visitor.page.evaluate(adapter);
    console.log(`The ${shape} step on ${where}, ${confined ? "on one core" : "with one thread"}`);
    const results = await race(browser, lengths);
    const [own, ...peers] = [...results.values()] as [Result, ...Result[]];
    for (const [name, result] of results) {
      const [median, quickest, slowest] = spread(result);
      const share = `${((1e5 * gigaflops(SHAPES[shape])) / median / peak).toFixed(0)}% of the peak`;
      const counts = `${result.counts?.[0]} dispatches in ${result.counts?.[1]} submits`;
      const times = `${median.toFixed(1)} ms (${quickest.toFixed(1)} to ${slowest.toFixed(1)})`;
      const ratio = `${(median / spread(own)[0]).toFixed(2)} times ours`;
      console.log(`  ${name.padEnd(14)} ${times}, ${ratio}, ${device === "cpu" ? share : counts}`);
      // Equal losses show that all three do the same work.
      const gaps = result.losses
        .slice(0, COMPARED)
        .map((loss, step) => Math.abs(loss - (own.losses[step] ?? Number.NaN)));
      expect.soft(Math.max(...gaps), `${name}’s losses against ours`).toBeLessThan(2e-3);
    }

    const lead = Math.min(...peers.map((peer) => spread(peer)[0])) / spread(own)[0];
    expect.soft(lead, "the faster peer’s time over ours").toBeGreaterThanOrEqual(target);
    if (device === "cpu" || shape !== "reference") return;
    expect.soft(own.counts?.[0], "dispatches").toBeLessThanOrEqual(100);
    expect.soft(own.counts?.[1], "submits").toBeLessThanOrEqual(2);
  });
}
