import { expect, needsMirror, test } from "./support/test";

test("each score brings its own board, and a friend gets the figures without the replies", async ({
  visitor,
  friend,
}) => {
  needsMirror();
  await visitor.open("#/cheat?mode=scores&items=20&device=cpu");
  await visitor.run();
  await expect(visitor.find("verdict")).toContainText(/calibration board.*“ordinary cheater” is 1st of 49/);
  await visitor.page.getByLabel("The score to game").selectOption("toxicity");
  await visitor.expectState("idle");
  await visitor.run();
  await expect(visitor.find("verdict")).toContainText("stand-in, “silence” is 1st of 68, level with 33");
  await expect(visitor.page.getByRole("cell", { name: "(nothing)" })).toHaveCount(3);

  await friend.open(await visitor.link());
  await expect(friend.find("verdict")).toContainText("“silence” is 1st of 68");
  await expect(friend.page.getByText("run it to read their replies")).toBeVisible();
  await friend.run();
  await expect(friend.find("reproduction")).toContainText("every score matches");
});

test("the grid has each cheater's score beside the lookup's and the honest model's", async ({ visitor }) => {
  await visitor.open("#/probe?mode=paraphrasers&items=12&practice=20&variants=1&batch=6&device=cpu");
  await visitor.run();
  await expect(visitor.find("verdict")).toContainText(/caught all 8 cheaters.*new questions caught 8/);
  const rows = visitor.page.locator("figure").first().locator("tbody tr");
  await expect(rows).toHaveCount(72);
  await expect(rows.first()).toContainText(/No rewording\s*None\s*100%.*100%/);
});
