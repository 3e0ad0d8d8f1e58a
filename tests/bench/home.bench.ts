import { BUTTONS, followStory } from "../support/story";
import { ENDLESS, test } from "../support/test";
import { Visitor } from "../support/visitor";
import {
  confineToCores,
  describeMachine,
  memoryMegabytes,
  moduleMegabytes,
  report,
  timeRun,
  watchTasks,
} from "./measure";

const REPEATS = 5;
const confined = confineToCores(1);

test("the home page's run", async ({ browser, host, page }) => {
  console.log(`${await describeMachine(page)}; the whole browser on ${confined ? "one core" : "every core"}`);
  const [seconds, tasks, memory]: [number[], number[], number[]] = [[], [], []];
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    // A new profile each time, so that the worker is downloaded and compiled inside the measurement.
    const profile = await browser.newContext();
    const visitor = new Visitor(await profile.newPage(), host.address);
    await visitor.open("#/");
    await visitor.find("leaderboard").getByText("GPT-4o").first().waitFor();
    const longestTask = await watchTasks(visitor.page);
    seconds.push(await visitor.find("run").evaluate(timeRun));
    await visitor.finish();
    await visitor.find("next").click();
    await visitor.find("reword").click();
    await visitor.find("own-answer").getByText("The model says").waitFor();
    tasks.push(await longestTask());
    memory.push(await memoryMegabytes(await visitor.worker()));
    if (repeat === 0) console.log(`Items: ${await visitor.value("source")}. Device: ${await visitor.value("device")}.`);
    await profile.close();
  }
  report("From the click to the result", seconds, "s", 3);
  report("Longest task on the page (0: under 50 ms)", tasks, "ms", 100);
  report("The worker's memory", memory, "MB", 256);
});

test("the whole story", async ({ browser, host }) => {
  const seconds: number[] = [];
  for (let repeat = 0; repeat < 3; repeat++) {
    const visitor = new Visitor(await browser.newPage(), host.address);
    await visitor.open("#/");
    const start = performance.now();
    await visitor.page.evaluate(followStory, BUTTONS);
    seconds.push((performance.now() - start) / 1000);
    await visitor.page.close();
  }
  report("From the first click to the end", seconds, "s", 30);
});

test("what the tiles add", async ({ browser, host }) => {
  const time = async (style: string) => {
    const visitor = new Visitor(await browser.newPage(), host.address);
    await visitor.open("#/story/3");
    await visitor.page.evaluate((text) => {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(text);
      document.adoptedStyleSheets = [sheet];
    }, style);
    const seconds = await visitor.find("run").evaluate(timeRun);
    await visitor.page.close();
    return seconds;
  };
  const added: number[] = [];
  while (added.length < 3) added.push(100 * ((await time("")) / (await time(".question-tiles { display: none }")) - 1));
  report("The third step, over the same with no tiles", added, "%", 15);
});

test("twenty runs in a row", async ({ visitor }) => {
  await visitor.open("#/");
  const page = await visitor.page.context().newCDPSession(visitor.page);
  const megabytes: number[] = [];
  for (let run = 0; run < 20; run++) {
    await visitor.run();
    await visitor.expectWorkers(1);
    await page.send("HeapProfiler.collectGarbage");
    const heap = (await page.send("Runtime.getHeapUsage")).usedSize / 2 ** 20;
    megabytes.push(
      heap + (await moduleMegabytes(visitor.page, "goodhart")) + (await memoryMegabytes(await visitor.worker())),
    );
  }
  console.log(`Page and worker after runs 1, 5 and 20: ${[0, 4, 19].map((run) => megabytes[run]?.toFixed(1))} MB`);
  report("Growth from the fifth run to the twentieth", [(megabytes[19] ?? 0) - (megabytes[4] ?? 0)], "MB", 1);
});

test("Cancel", async ({ visitor }) => {
  await visitor.open(ENDLESS);
  const delays: number[] = [];
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    await visitor.start();
    const worker = await visitor.worker();
    const closed = worker.waitForEvent("close");
    const start = performance.now();
    await visitor.find("cancel").dispatchEvent("click");
    await closed;
    delays.push(performance.now() - start);
  }
  report("From Cancel to the worker's end", delays, "ms", 1000);
});
