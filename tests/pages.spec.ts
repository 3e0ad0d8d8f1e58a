import AxeBuilder from "@axe-core/playwright";
import { expect, QUICK, sample, test } from "./support/test";
import type { Visitor } from "./support/visitor";

async function expectUsable({ page }: Visitor): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target).join(" | ")}`)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
}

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
  expect(headlines.size).toBe(11);
});

for (const [colorScheme, width] of [
  ["light", 360],
  ["dark", 1280],
] as const) {
  test(`pages are accessible and fit ${width} pixels in the ${colorScheme} theme`, async ({ visitor }) => {
    await visitor.page.setViewportSize({ width, height: 800 });
    await visitor.page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await visitor.open("#/about");
    await expect(visitor.page.locator("html")).toHaveAttribute("data-theme", colorScheme);
    await expect(visitor.page.getByRole("heading", { name: "Credits" })).toBeVisible();
    await expectUsable(visitor);
    for (const link of [QUICK.replace("cheat", ""), QUICK]) {
      await visitor.open(link);
      await expect(visitor.find("leaderboard")).toContainText("GPT-4o");
      await expectUsable(visitor);
      await visitor.run();
      await expectUsable(visitor);
    }
    for (const mode of ["transfer", "all", "reword", "defences", "detector"]) {
      await visitor.page.goto("about:blank");
      await visitor.open(sample(`link-v2-${mode}.txt`));
      await expect(visitor.find("panel").first()).toBeVisible();
      await expectUsable(visitor);
    }
    for (const link of [sample("link-v2-live.txt"), sample("link-v1-game.txt")]) {
      await visitor.open(link);
      await expect(visitor.find("verdict")).toContainText(/mean tau|Spending/);
      await expectUsable(visitor);
    }
    for (const board of ["glue&model=T5&without=2", "helm-bias"]) {
      await visitor.audit(`#/rank?board=${board}`);
      await expectUsable(visitor);
    }
    await visitor.page.goto("about:blank");
    await visitor.open(sample("link-v2-language.txt"));
    await expectUsable(visitor);
    for (const route of [
      "arena",
      "arena?mode=flip",
      "arena?mode=bias",
      "arena?mode=simulate",
      "predict",
      "gap",
      "ladder",
    ]) {
      await visitor.inquire(`#/${route}`);
      await expectUsable(visitor);
    }
    for (const link of ["#/test", sample("link-v1-test.txt")]) {
      await visitor.open(link);
      await expect(visitor.find("run")).toBeEnabled();
      await expectUsable(visitor);
    }
    await visitor.open("#/data");
    await expectUsable(visitor);
    await visitor.run();
    await expectUsable(visitor);
  });
}

test("a chosen theme is kept, under its version 1 key", async ({ visitor }) => {
  await visitor.open("#/");
  await visitor.press("Dark theme");
  expect(await visitor.page.evaluate(() => ({ ...localStorage }))).toEqual({ "goodhart.theme.v1": "dark" });
  await visitor.page.reload();
  await expect(visitor.page.locator("html")).toHaveAttribute("data-theme", "dark");
});

test("a page that fails to arrive says so, and the others still work", async ({ visitor }) => {
  await visitor.page.route("**/parts/**", (route) => route.fulfill({ status: 503 }));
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
