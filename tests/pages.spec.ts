import { expect, test } from "./support/test";

test("every page in the navigation exists, with its own headline and title", async ({ visitor }) => {
  await visitor.open("#/nowhere");
  await expect(visitor.find("error")).toContainText("cut off or mistyped");
  const headlines = new Set<string>();
  for (const link of await visitor.page.getByRole("navigation").getByRole("link").all()) {
    await link.click();
    await expect(link).toHaveAttribute("aria-current", "page");
    const headline = await visitor.page.getByRole("heading", { level: 1 }).innerText();
    await expect(visitor.page).toHaveTitle(`${headline} · Goodhart`);
    headlines.add(headline);
  }
  expect(headlines.size).toBe(16);
});

test("the masthead keeps to one row on either side of the width at which it folds", async ({ visitor }) => {
  await visitor.open("#/about");
  for (const width of [1215, 1216, 1280]) {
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
  await visitor.page.getByRole("link", { name: "Start" }).click();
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
