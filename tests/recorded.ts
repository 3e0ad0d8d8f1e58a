// Makes the recorded runs that the pages open on: every experiment with its default settings, on the CPU.

import { writeFileSync } from "node:fs";
import { mockHub, needsModels } from "./support/hub";
import { needsMirror, test } from "./support/test";

const SCENARIOS = "mmlu gsm8k openbookqa math legalbench medqa xquad nq-closed nq-open wmt19 pararel";
const each = (start: string, ends: string) => ends.split(" ").map((end) => start + end);
const LINKS = [
  ...each("#/cheat?scenario=", SCENARIOS),
  ...each("#/cheat?mode=", "transfer holdout all leak pretrained"),
  ...each("#/cheat?mode=scores&score=", "calibration robustness fairness bias toxicity"),
  ...each("#/probe?mode=", "reword aware paraphrasers defences detector language"),
  "#/tune?mode=live",
  // The story's control.
  ...each("#/tune?deal=equal&seed=", "1 2 3 4 5"),
];

test("the recorded runs", async ({ visitor }) => {
  needsMirror();
  needsModels();
  test.slow();
  await mockHub(visitor);
  const made: string[] = [];
  for (const link of LINKS) {
    await visitor.page.goto("about:blank");
    await visitor.open(`${link}&device=cpu`);
    // A checkpoint's button must first state its size.
    if (/pretrained|language/.test(link))
      await visitor
        .find("run")
        .getByText(/MB|Train/)
        .waitFor();
    await visitor.run();
    console.log(link, await visitor.find("run-state").innerText(), await visitor.find("verdict").innerText());
    made.push(new URL(await visitor.link()).hash);
  }
  writeFileSync("public/recorded/runs.txt", `${made.join("\n")}\n`);
});
