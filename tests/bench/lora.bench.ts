// A step of LoRA on one core: on the fused engine, on burn's plain operations, and in native PyTorch.

import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Browser } from "@playwright/test";
import { startHost } from "../support/host";
import { mockHub, needsModels } from "../support/hub";
import { expect, test } from "../support/test";
import { Visitor } from "../support/visitor";
import { confineToCores, matrixRates, memoryMegabytes, report } from "./measure";

const { GOODHART_PLAIN: PLAIN, GOODHART_PYTHON: PYTHON, GOODHART_MODELS: MODELS = "" } = process.env;
const ROUNDS = 5;
/** Four questions are one batch, so an epoch is a step. */
const ITEMS = "items=4&device=cpu";
const MODEL_STEPS = { "EleutherAI/pythia-14m": 15, "HuggingFaceTB/SmolLM2-135M-Instruct": 3 };

confineToCores(1);

/** Runs in the page. The first of the two models trains until the bar is at 45%, and its first step is not timed. */
function timeSteps(button: HTMLElement, steps: number): Promise<number> {
  const state = document.querySelector("[data-testid=run-state]") as HTMLElement;
  let first: [number, number] | undefined;
  button.click();
  return new Promise((resolve) => {
    const timer = setInterval(() => {
      const step = Math.round(((document.querySelector("progress")?.value ?? 0) / 0.45) * steps);
      if (!state.textContent.startsWith("Training") || step < 1) return;
      first ??= [step, performance.now()];
      if (step < steps) return;
      clearInterval(timer);
      resolve((performance.now() - first[1]) / (steps - first[0]) / 1000);
    }, 20);
  });
}

async function round(browser: Browser, site: string, base: string, steps: number): Promise<[number, number]> {
  const visitor = new Visitor(await browser.newPage({ serviceWorkers: "block" }), site);
  await mockHub(visitor);
  await visitor.page.addInitScript(`Object.defineProperty(navigator, "hardwareConcurrency", { value: 1 })`);
  await visitor.open(`#/cheat?mode=pretrained&base=${base}&epochs=${steps}&${ITEMS}`);
  const seconds = await visitor.find("run").filter({ hasText: "MB" }).evaluate(timeSteps, steps);
  const megabytes = await memoryMegabytes(await visitor.worker());
  await visitor.page.close();
  return [seconds, megabytes];
}

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

for (const [base, steps] of Object.entries(MODEL_STEPS)) {
  test(`a step of LoRA on ${base}`, async ({ browser, host, visitor }) => {
    needsModels();
    test.skip(!PLAIN || !PYTHON, "needs GOODHART_PLAIN and GOODHART_PYTHON");
    test.setTimeout(3_600_000);
    await visitor.open(`#/cheat?epochs=1&${ITEMS}`);
    await visitor.run();
    const texts = (selector: string) => visitor.find("item").locator(selector).allTextContents();
    const [questions, answers] = [await texts("[data-split=seen] .question"), await texts(".right-answer b")];
    const input = JSON.stringify(questions.map((question, place) => [question, answers[place]]));
    await visitor.open("#/about");

    const plain = await startHost({ find: (file) => readFile(join(PLAIN ?? "", file)).catch(() => null) });
    const script = [join(import.meta.dirname, "peers/pytorch.py"), join(MODELS, base), String(steps)];
    const rounds: number[][] = [];
    while (rounds.length < ROUNDS) {
      const { peak } = await matrixRates(visitor.page);
      const [fused, old] = [
        await round(browser, host.address, base, steps),
        await round(browser, plain.address, base, steps),
      ];
      const torch = JSON.parse(execFileSync(PYTHON ?? "", script, { input, stdio: "pipe" }).toString());
      rounds.push([...fused, ...old, torch.seconds, (100 * torch.gigaflops) / fused[0] / peak, peak]);
    }
    plain.close();
    const column = (place: number) => median(rounds.map((it) => it[place] ?? Number.NaN));
    const [seconds, megabytes, oldSeconds, oldMegabytes, torch, share, peak] = [0, 1, 2, 3, 4, 5, 6].map((place) =>
      column(place).toPrecision(3),
    );
    console.log(
      `Fused ${seconds} s in ${megabytes} MB, plain ${oldSeconds} s in ${oldMegabytes} MB, PyTorch ${torch} s`,
    );
    console.log(`  ${share}% of a peak of ${peak} GFLOP/s`);
    expect.soft(column(2) / column(0), "the plain path’s time over ours").toBeGreaterThanOrEqual(2);
    if (!base.includes("Smol")) return;
    expect.soft(column(5), "share of the peak").toBeGreaterThanOrEqual(55);
    report("  the worker’s memory", [column(1)], "MB", 650);
  });
}
