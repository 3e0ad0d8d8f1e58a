import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { expect, type Page, type Worker } from "@playwright/test";

/** Confines this process, and the browser that it has yet to start, to so many cores. Only Linux can. */
export function confineToCores(count: number): boolean {
  return (
    spawnSync("taskset", ["--all-tasks", "--cpu-list", "--pid", `0-${count - 1}`, String(process.pid)]).status === 0
  );
}

/** The best and the median rate at which one core multiplies matrices in WebAssembly, in GFLOP/s. */
export function matrixRates(page: Page): Promise<{ peak: number; usual: number }> {
  const module = [...readFileSync(process.env.GOODHART_PEAK ?? "")];
  return page.evaluate(async (bytes) => {
    const { instance } = await WebAssembly.instantiate(new Uint8Array(bytes));
    const multiply = instance.exports.multiply as (repeats: number) => number;
    const rates = Array.from({ length: 41 }, () => {
      const start = performance.now();
      return multiply(2000) / (performance.now() - start) / 1e6;
    });
    // They differ where other tenants share the core.
    return { peak: Math.max(...rates), usual: rates.toSorted((a, b) => a - b)[20] ?? 0 };
  }, module);
}

export async function describeMachine(page: Page): Promise<string> {
  const [browser, { peak, usual }] = [page.context().browser()?.version(), await matrixRates(page)];
  const rates = `matrix-multiply peak ${peak.toFixed(0)} GFLOP/s, median ${usual.toFixed(0)}`;
  return `${cpus()[0]?.model}, Chromium ${browser}, ${rates}`;
}

/** Starts watching the page's thread. The function returned gives its longest task since, or 0 if all were under 50 ms. */
export async function watchTasks(page: Page): Promise<() => Promise<number>> {
  const lengths = await page.evaluateHandle(() => {
    const lengths = [0];
    const observer = new PerformanceObserver((list) => lengths.push(...list.getEntries().map((task) => task.duration)));
    observer.observe({ type: "longtask" });
    return lengths;
  });
  return async () => Math.max(...(await lengths.jsonValue()));
}

/** Numbers from 0 to 1, the same in every run. */
export function seeded(): () => number {
  let state = 1;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

/** A seeded table of results: models of differing skill, each with luck of its own on every task. */
export function simulatedScores(models: number, tasks: number, luck: number): number[][] {
  const random = seeded();
  const row = (skill: number) => Array.from({ length: tasks }, () => Math.round(1e4 * (skill + luck * random())) / 100);
  return Array.from({ length: models }, () => row((1 - luck) * random()));
}

/** WebAssembly's memory never shrinks, so its size now is its peak. */
export async function memoryMegabytes(scope: Worker | Page, script = "bindings.js"): Promise<number> {
  const exports = `import(new URL("${script}", location.href).href).then((module) => module.default())`;
  return (
    Number(await (scope as Worker).evaluate(`${exports}.then(({ memory }) => memory.buffer.byteLength)`)) / 2 ** 20
  );
}

/** The same for one of the page's own two modules. */
export async function moduleMegabytes(page: Page, name: "goodhart" | "pages"): Promise<number> {
  const { modules } = JSON.parse((await page.locator("#manifest").textContent()) ?? "");
  return memoryMegabytes(page, new Map<string, string>(modules).get(name));
}

/** Prints the median and range of a figure beside its target, and fails the benchmark if the worst is over. */
export function report(name: string, samples: number[], unit: string, target: number): void {
  const sorted = samples.toSorted((a, b) => a - b);
  const [best, median, worst] = [0, sorted.length >> 1, -1].map((index) => sorted.at(index)?.toFixed(1));
  console.log(`${name.padEnd(44)} ${median} ${unit} (${best} to ${worst}; target: at most ${target})`);
  expect.soft(sorted.at(-1), name).toBeLessThanOrEqual(target);
}

/** Runs in the page, so that no polling from outside competes for the core. */
export function timeRun(button: HTMLElement): Promise<number> {
  const state = document.querySelector("[data-testid=run-state]") as HTMLElement;
  const start = performance.now();
  button.click();
  return new Promise((resolve) => {
    const check = () => /done|failed/.test(state.dataset.state ?? "") && resolve((performance.now() - start) / 1000);
    new MutationObserver(check).observe(state, { attributes: true });
  });
}
