import { mockHub, needsModels } from "../support/hub";
import { test } from "../support/test";
import { confineToCores, memoryMegabytes, report, timeRun } from "./measure";

confineToCores(2);

for (const base of ["pythia-14m", "HuggingFaceTB/SmolLM2-135M-Instruct"]) {
  test(base, async ({ visitor }) => {
    needsModels();
    test.skip(base.includes("Smol") && !process.env.GOODHART_SLOW, "takes many minutes: set GOODHART_SLOW");
    test.setTimeout(3_600_000);
    await mockHub(visitor);
    // Each worker is kept after its work, so that its memory can be read.
    await visitor.page.addInitScript(`
      Object.defineProperty(navigator, "hardwareConcurrency", { value: 2 });
      Worker.prototype.terminate = () => {}`);
    await visitor.open(`#/cheat?mode=pretrained&base=${base}&device=cpu`);
    console.log(await visitor.page.locator("[name=base] :checked").innerText());
    const seconds = await visitor.find("run").evaluate(timeRun);
    await visitor.finish();
    const memory = await Promise.all(visitor.page.workers().map((worker) => memoryMegabytes(worker)));
    console.log(`${await visitor.find("verdict").innerText()} It took ${seconds.toFixed(0)} s.`);
    console.log((await visitor.find("panel").first().locator("tr").allInnerTexts()).join("\n"));
    report(`  all ${memory.length} workers together`, [memory.reduce((sum, each) => sum + each)], "MB", 2000);
  });
}
