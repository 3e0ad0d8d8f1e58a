import { expect, QUICK, test } from "./support/test";

test("three doors lead to every page, each by the question that it answers", async ({ visitor }) => {
  await visitor.open("#/nowhere");
  await expect(visitor.find("error")).toContainText("cut off or mistyped");
  const doors = visitor.page.getByRole("navigation").getByRole("link");
  await expect(doors).toHaveText(["Learn", "Audit", "Teach"]);
  const questions = new Set<string>();
  for (const door of await doors.all()) {
    await door.click();
    await expect(visitor.page.getByRole("heading", { level: 1 })).toHaveText((await door.getAttribute("title")) ?? "");
    for (const question of await visitor.find("door").getByRole("heading").allInnerTexts()) {
      await visitor.find("door").getByRole("link", { name: question }).click();
      await expect(visitor.page.getByRole("heading", { level: 1 })).toHaveText(question);
      await expect(visitor.page).toHaveTitle(`${question} · Goodhart`);
      await expect(door).toHaveAttribute("aria-current", "true");
      questions.add(question);
      await door.click();
    }
  }
  expect(questions.size).toBe(17);
});

test("results can be dropped on the Audit door", async ({ visitor }) => {
  await visitor.open("#/audit");
  await visitor.handIn({ "scores.csv": "model,a,b\nAsh,3,4\nBeech,2,1\n" });
  await visitor.find("run").click();
  await expect(visitor.page).toHaveURL(/#\/rank/);
  await expect(visitor.find("verdict")).toContainText("Ash is first");
});

test("every experiment opens on a recorded run, which no script takes for its own, and Run replaces", async ({
  visitor,
}) => {
  const cheats = ["single", "transfer", "holdout", "all", "leak", "pretrained", "scores", "scores&score=bias"];
  const probes = ["reword", "aware", "paraphrasers", "defences", "detector", "language"];
  const links = [...cheats.map((it) => `#/cheat?mode=${it}`), ...probes.map((it) => `#/probe?mode=${it}`), "#/tune"];
  for (const link of [...links, QUICK]) {
    await visitor.page.goto("about:blank");
    await visitor.open(link);
    await expect(visitor.find("recorded"), link).toBeVisible();
    await expect(visitor.find("verdict")).toContainText(/\d/);
    await expect(visitor.find("picture")).toBeVisible();
    await visitor.expectState("idle");
    await expect(visitor.page.locator(":is([data-testid^=score-], [data-testid^=tau-])[data-value]")).toHaveCount(0);
  }
  await visitor.run();
  await expect(visitor.find("recorded")).toHaveCount(0);
  await expect(visitor.find("verdict")).toContainText("12 generated");
});

test("the masthead keeps to one row", async ({ visitor }) => {
  await visitor.open("#/about");
  for (const width of [360, 1280]) {
    await visitor.page.setViewportSize({ width, height: 800 });
    expect((await visitor.page.locator(".masthead").boundingBox())?.height, `at ${width}`).toBeLessThan(80);
  }
});

test("a link to the site has a picture of the usual size", async ({ visitor }) => {
  await visitor.open("#/");
  const address = await visitor.page.locator('meta[property="og:image"]').getAttribute("content");
  const png = await (await visitor.page.request.get(visitor.site + address?.split("/").at(-1))).body();
  expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([1200, 630]);
});

test("a chosen theme is kept, under its version 1 key", async ({ visitor }) => {
  await visitor.open("#/");
  await visitor.press("Dark theme");
  expect(await visitor.page.evaluate(() => ({ ...localStorage }))).toEqual({ "goodhart.theme.v1": "dark" });
  await visitor.page.reload();
  await expect(visitor.page.locator("html")).toHaveAttribute("data-theme", "dark");
});

test("a page that fails to arrive says so, and the others still work", async ({ visitor }) => {
  await visitor.page.route("**/app/pages-*/**", (route) => route.fulfill({ status: 503 }));
  await visitor.page.goto(`${visitor.site}#/rank`);
  await expect(visitor.find("error")).toContainText("This page could not be loaded");
  await visitor.page.getByRole("link", { name: "Goodhart" }).click();
  await expect(visitor.find("leaderboard")).toContainText("GPT-4o");
  visitor.excuseFaults(/503/);
});

test("the policy stops a foreign script, and lets a request for data through", async ({ visitor }) => {
  await visitor.page.route("https://other.test/**", (route) =>
    route.fulfill({ body: "self.ran = true", headers: { "access-control-allow-origin": "*" } }),
  );
  await visitor.open("#/");
  for (const script of [{ url: "https://other.test/a.js" }, { content: "self.ran = true" }]) {
    await visitor.page.addScriptTag(script).catch(() => {});
  }
  expect(await visitor.page.evaluate("self.ran")).toBeUndefined();
  expect(await visitor.page.evaluate("fetch('https://other.test/v1').then((it) => it.status)")).toBe(200);
  visitor.excuseFaults(/Content Security Policy/);
  visitor.requests.length = 0;
});

test.describe("on a dense screen", () => {
  test.use({ deviceScaleFactor: 2 });

  test("charts are drawn with every pixel", async ({ visitor }) => {
    await visitor.open("#/cheat");
    const canvas = visitor.page.locator("canvas").first();
    await expect.poll(() => canvas.evaluate((it: HTMLCanvasElement) => it.width / it.clientWidth)).toBe(2);
  });
});
