import AxeBuilder from "@axe-core/playwright";
import { expect, MIRROR, PICTURES, QUICK, sample, test } from "./support/test";
import type { Visitor } from "./support/visitor";

const at = (route: string, link: string) => link.replace(/^#[^?]*/, route);

/** Brings each page into a state with something on it, and yields its name. */
async function* views(visitor: Visitor): AsyncGenerator<string> {
  const afresh = async (link: string, testId: string) => {
    await visitor.page.goto("about:blank");
    await visitor.open(link);
    await expect(visitor.find(testId).first()).toBeVisible();
  };
  await visitor.open("#/about");
  await expect(visitor.page.getByRole("heading", { name: "Credits" })).toBeVisible();
  yield "about";
  await afresh("#/nowhere", "error");
  yield "missing";
  for (const door of ["learn", "audit", "teach"]) {
    await afresh(`#/${door}`, "door");
    yield door;
  }
  for (const [name, link] of Object.entries({ cheat: QUICK, home: at("#/", QUICK) })) {
    await visitor.open(link);
    await expect(visitor.find("leaderboard")).toContainText("GPT-4o");
    yield name;
    await visitor.run();
    yield `${name}-done`;
  }
  await visitor.find("next").click();
  await visitor.find("reword").click();
  yield "story-2";
  await visitor.find("next").click();
  await expect(visitor.find("verdict")).toContainText("Watch the middle row");
  await visitor.run();
  yield "story-3";
  await visitor.inquire("#/story/4");
  await visitor.find("run").click();
  yield "story-4";
  await afresh("#/story/5", "guess");
  yield "story-5";
  await afresh(at("#/story/5", sample("link-v2-live.txt")), "control");
  yield "story-5-done";
  if (MIRROR) {
    await afresh("#/story/6", "picture");
    await visitor.run();
    yield "story-6";
  }
  for (const mode of ["transfer", "all", "reword", "defences", "detector", "language", "live"]) {
    await afresh(sample(`link-v2-${mode}.txt`), "panel");
    yield mode;
  }
  await afresh(sample("link-v1-game.txt"), "verdict");
  yield "game";
  for (const board of ["glue", "helm-bias&view=shake"]) {
    await visitor.audit(`#/rank?board=${board}&model=${board === "glue" ? "T5" : ""}&without=2`);
    yield `rank-${board.slice(0, 4)}`;
  }
  for (const view of ["Other rules", "Do tasks", "Crown", "Every place", "The whole board"]) {
    await visitor.show(view);
    yield `rank-${view.split(" ").at(-1)}`;
  }
  const arenas = ["ratings", "flip", "bias", "simulate"].map((mode) => `arena?mode=${mode}`);
  for (const route of [...arenas, "predict", "gap", "ladder"]) {
    await visitor.inquire(`#/${route}`);
    yield route.replace("?mode=", "-");
  }
  for (const [name, link] of Object.entries({ test: "#/test", "test-shared": sample("link-v1-test.txt") })) {
    await visitor.open(link);
    await expect(visitor.find("run")).toBeEnabled();
    yield name;
  }
  await afresh("#/bench", "run");
  yield "bench";
  await afresh(sample("link-v1-bench.txt"), "step-ms");
  yield "bench-shared";
  await visitor.open("#/data");
  yield "data";
  await visitor.run();
  yield "data-done";
  await afresh(at("#/lessons", sample("link-v1-lesson.txt")), "qr");
  yield "lessons";
  for (const [name, link] of Object.entries({ lesson: "#/lesson?id=10", embed: "#/embed" })) {
    await afresh(link, "view");
    await expect(visitor.find("view").contentFrame().getByTestId("leaderboard")).toContainText("GPT-4o");
    yield name;
  }
  await afresh(sample("link-v1-class.txt"), "share-url");
  yield "class";
  await afresh(await visitor.find("class-url").inputValue(), "seed");
  await visitor.run();
  yield "class-student";
}

const LOOKS = [
  ["light", 360],
  ["dark", 360],
  ["dark", 1280],
  ["light", 1280],
] as const;

test("every page is accessible and fits, light and dark, at 360 and 1,280 pixels", async ({ visitor }) => {
  test.slow();
  const { page } = visitor;
  await page.emulateMedia({ reducedMotion: "reduce" });
  for await (const view of views(visitor)) {
    for (const [colorScheme, width] of LOOKS) {
      const name = `${view}-${colorScheme}-${width}`;
      await page.setViewportSize({ width, height: 800 });
      await page.emulateMedia({ colorScheme });
      for (const frame of page.frames()) await expect(frame.locator("html")).toHaveAttribute("data-theme", colorScheme);
      const { violations } = await new AxeBuilder({ page }).options({ resultTypes: ["violations"] }).analyze();
      const found = violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.target).join(" | ")}`);
      expect.soft(found, name).toEqual([]);
      for (const frame of page.frames()) {
        const overflow = await frame.evaluate(() => document.documentElement.scrollWidth - innerWidth);
        expect.soft(overflow, name).toBeLessThanOrEqual(0);
      }
      expect.soft(await page.evaluate(() => document.getAnimations().length), name).toBe(0);
      if (PICTURES) await page.screenshot({ path: `${PICTURES}/${name}.png`, fullPage: true });
    }
  }
});
