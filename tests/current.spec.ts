import { expect, mockPublishers, needsMirror, sample, test } from "./support/test";

const BOARDS = {
  livebench: [/claude-fable-5-max-effort is first by mean/, /holds 8 of 45 models/, /Of 23 tasks, 10 are used up/],
  epoch: [/GPT-5.6 Sol is first by index/, /would crown Claude Instant, which is 148th/, /hang on one task/],
  "swe-bench-verified": [/tie for first place/, /not shown to beat 12 others/, /Date of submission/],
  "terminal-bench": [/factory_droid_gpt-5_2_at_openai is first/, /leaves 35.5 points of 100 to gain/],
  "aider-polyglot": [/gpt-5 \(high\) is first/, /holds 8 of 51 models/, /Date of the run/],
};

test("the current boards are dated and credited, and have the views that they can support", async ({ visitor }) => {
  needsMirror();
  await visitor.inquire("#/rank");
  await expect(visitor.page.getByLabel("Leaderboard")).toHaveValue("livebench");
  await expect(visitor.page.getByLabel("Leaderboard").locator("option").first()).toHaveText(/^Epoch.*2026-08/);
  for (const [board, told] of Object.entries(BOARDS).reverse()) {
    await visitor.page.getByLabel("Leaderboard").selectOption(board);
    for (const words of told) await expect(visitor.page.getByRole("main")).toContainText(words);
    await expect(visitor.find("credit")).toContainText(/ordered by .* snapshot of 202[56]/);
    await expect(visitor.page.getByRole("main")).not.toContainText(/NaN|\binf\b/);
  }
  await visitor.show("Cost");
  const cost = visitor.page.locator("figure", { hasText: "Score against cost" });
  await cost.getByText("Table and downloads").click();
  expect(`${(await visitor.download("CSV", cost)).bytes}`).toContain("deepseek-v4-flash,65.48,0.0105");
});

test("a link records its snapshot, and says when that has changed", async ({ visitor }) => {
  needsMirror();
  await visitor.inquire("#/rank?board=livebench&without=1");
  const link = await visitor.link();
  await visitor.inquire(link);
  await expect(visitor.find("verdict")).toContainText("Of 45 models");
  await visitor.inquire(link.replace(/snapshot=\w{7}/, "snapshot=0000000"));
  await expect(visitor.find("error")).toContainText("made on other scores of this board");
  await expect(visitor.find("verdict")).toContainText("Of 46 models");
});

test("without the site's copy a built-in board opens, and a current one is downloaded on a click", async ({
  visitor,
}) => {
  await visitor.removeMirror();
  await visitor.inquire("#/rank");
  await expect(visitor.page.getByLabel("Leaderboard")).toHaveValue("helm-lite");
  await visitor.page.getByLabel("Leaderboard").selectOption("aider-polyglot");
  await expect(visitor.find("error")).toContainText("no copy of Aider polyglot");
  needsMirror();
  await mockPublishers(visitor);
  await visitor.find("download").click();
  await expect(visitor.find("verdict")).toContainText("gpt-5 (high) is first");
});

test("one's own gaps, costs and dates get the same views, and travel in a link", async ({ visitor, friend }) => {
  await visitor.open("#/data");
  await visitor.handIn({ "board.json": sample("board-v1-facts.json") });
  await visitor.find("run").click();
  await expect(visitor.find("verdict")).toContainText("m9 is first by index");
  await friend.inquire(await visitor.share());
  await expect(friend.find("panel").locator("h2")).toHaveText([
    /different tests/,
    /one task/,
    /cost/,
    /rising/,
    /used up/,
  ]);
});
