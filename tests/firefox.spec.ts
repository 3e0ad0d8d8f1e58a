import { launch } from "puppeteer-core";
import { BUTTONS, followStory, STEPS } from "./support/story";
import { expect, needsMirror, test } from "./support/test";

const FIREFOX = process.env.GOODHART_FIREFOX;

test("the story runs to its end in Firefox, with every figure as in Chromium", async ({ visitor }) => {
  test.skip(!FIREFOX, "needs GOODHART_FIREFOX");
  needsMirror();
  await visitor.open("#/");
  const inChromium = await visitor.page.evaluate(followStory, BUTTONS);
  expect(inChromium).toEqual(STEPS.map(({ verdict }) => expect.stringContaining(verdict)));

  // Playwright drives only a Firefox of its own.
  const firefox = await launch({ browser: "firefox", executablePath: FIREFOX, protocolTimeout: 480_000 });
  try {
    const [page, faults] = [await firefox.newPage(), [] as unknown[]];
    page.on("pageerror", (error) => faults.push(error));
    await page.goto(visitor.site);
    expect(await page.evaluate(followStory, BUTTONS)).toEqual(inChromium);

    expect(faults).toEqual([]);
  } finally {
    await firefox.close();
  }
});
