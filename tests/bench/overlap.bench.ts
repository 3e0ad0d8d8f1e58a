import { writeFileSync } from "node:fs";
import { bring } from "../support/chat";
import { expect, test } from "../support/test";
import { confineToCores, memoryMegabytes, moduleMegabytes, report, seeded } from "./measure";

confineToCores(1);

test("overlap of 10,000 items with 100 MB of text", async ({ visitor }, info) => {
  const random = seeded();
  // Common words are short and rare ones long, as in prose.
  const words = (count: number) =>
    Array.from({ length: count }, () => `w${Math.floor(50_000 ** random()).toString(36)}`).join(" ");
  const questions = Array.from({ length: 10_000 }, () => words(5 + Math.floor(40 * random())));
  const pages = Array.from({ length: 1000 }, (_, page) => `${words(30_000).slice(0, 100_000)}\n${questions[page]}\n`);
  writeFileSync(info.outputPath("text.txt"), pages.join(""));
  await bring(visitor, `question,answer\n${questions.map((question) => `${question},x`).join("\n")}`, 10_000);
  await visitor.page.getByText("Check the benchmark itself:").click();

  const start = performance.now();
  await visitor.find("text-input").setInputFiles(info.outputPath("text.txt"));
  await visitor.find("overlap").waitFor({ timeout: 120_000 });
  report("Overlap of 10,000 items with 100 MB", [(performance.now() - start) / 1000], "s", 20);
  await expect(visitor.find("overlap")).toContainText(/1,0\d\d of 10,000 questions/);
  const heap = Number(await visitor.page.evaluate("performance.memory.usedJSHeapSize")) / 2 ** 20;
  const modules = await Promise.all([
    moduleMegabytes(visitor.page, "pages"),
    ...visitor.page.workers().map((it) => memoryMegabytes(it)),
  ]);
  report("  the page and its workers", [modules.reduce((sum, each) => sum + each, heap)], "MB", 400);
});
