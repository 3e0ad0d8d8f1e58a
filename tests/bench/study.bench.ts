import { test } from "../support/test";
import { Visitor } from "../support/visitor";
import { confineToCores, memoryMegabytes, report, timeRun } from "./measure";

confineToCores(2);

const REPEATS = 3;
const STUDIES: [name: string, link: string, repeats: number, seconds?: number][] = [
  ["The 1/n grid at 40 items", "#/cheat?mode=transfer&items=40", REPEATS],
  ["The recovery curve", "#/probe?mode=aware", REPEATS],
  ["The n/1 grid", "#/cheat?mode=holdout", 1],
  ["All ten", "#/cheat?mode=all", 1],
  ["The partial leak", "#/cheat?mode=leak", 1],
  ["The probe", "#/probe?mode=reword", 1],
  ["The defences", "#/probe?mode=defences", 1],
  ["The detector", "#/probe?mode=detector", 1],
  ["Train-before-test", "#/tune?mode=live", REPEATS, 30],
];

/** These have their targets for one core. */
const ALONE: typeof STUDIES = [
  ...["calibration", "robustness", "fairness", "bias", "toxicity"].map((score): (typeof STUDIES)[0] => [
    `One worker on ${score}`,
    `#/cheat?mode=scores&score=${score}`,
    REPEATS,
    10,
  ]),
  ["One worker on the paraphrasers", "#/probe?mode=paraphrasers", 1],
];

for (const study of [...STUDIES, ...ALONE]) {
  const [name, link, repeats, target = 60] = study;
  test(name, async ({ browser, host }) => {
    const [seconds, memory]: [number[], number[]] = [[], []];
    for (let repeat = 0; repeat < repeats; repeat++) {
      const profile = await browser.newContext();
      // As many workers on any machine. Each is kept after its work, so that its memory can be read.
      await profile.addInitScript(`
        Object.defineProperty(navigator, "hardwareConcurrency", { value: ${ALONE.includes(study) ? 1 : 2} });
        Worker.prototype.terminate = () => {}`);
      const visitor = new Visitor(await profile.newPage(), host.address);
      await visitor.open(`${link}&device=cpu`);
      const estimate = await visitor.page.locator("[name=preset] :checked").allInnerTexts();
      seconds.push(await visitor.find("run").evaluate(timeRun));
      await visitor.finish();
      memory.push(Math.max(...(await Promise.all(visitor.page.workers().map((worker) => memoryMegabytes(worker))))));
      if (repeat === 0) console.log(`Items: ${await visitor.value("source")}. ${estimate}`);
      await profile.close();
    }
    report(name, seconds, "s", target);
    report("  its largest worker", memory, "MB", 512);
  });
}
