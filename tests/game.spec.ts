import { expect, sample, test } from "./support/test";

test("the designer calms the race by passing the threshold", async ({ visitor, friend }) => {
  await visitor.page.clock.install({ time: 0 });
  await visitor.open("#/game");
  await visitor.page.clock.pauseAt(3_600_000);
  await expect(visitor.find("verdict")).toContainText("With 215 units, gaming stops paying");
  await expect(visitor.page.getByText("This playable model is ours")).toBeVisible();
  await expect(visitor.find("situation")).toContainText("3 labs compete");
  await visitor.find("run").click();
  await expect(visitor.find("move")).toContainText(/Turn 1 Lab C buys .* goes from 3rd to 1st/);
  await visitor.press("Play the whole race");
  await visitor.expectState("running");
  await visitor.page.clock.runFor(700);
  await expect(visitor.page.getByText("The leaderboard at turn 3", { exact: true })).toBeVisible();
  await visitor.page.clock.runFor(10_000);
  await visitor.expectState("done");
  await visitor.page.getByRole("slider", { name: "Practice that every model gets" }).fill("215");
  await expect(visitor.find("verdict")).toContainText("no overtake pays");
  await friend.open(await visitor.link());
  await expect(friend.find("verdict")).toHaveText(await visitor.find("verdict").innerText());
});

test("a developer overtakes, and is overtaken again", async ({ visitor }) => {
  await visitor.open("#/game");
  await visitor.press("I am a developer");
  await expect(visitor.find("verdict")).toContainText("passing Lab A takes about 48.7 units");
  await visitor.page.getByRole("slider", { name: "The practice that you buy" }).fill("100");
  await expect(visitor.find("verdict")).toContainText(/you are 1st and earn 0\.90.*answered, you are (2nd|3rd)/);
});

test("settings outside the assumptions are refused with the reason", async ({ visitor }) => {
  await visitor.open("#/game?rewards=0,0.5,1");
  await visitor.expectState("failed");
  await expect(visitor.find("error")).toContainText("a lower place must never pay more");
  await visitor.press("Go back to the example");
  await visitor.expectState("done");
});

test("a stored link of version 1 gives the same game", async ({ visitor }) => {
  await visitor.open(sample("link-v1-game.txt"));
  await expect(visitor.find("verdict")).toContainText(
    "Buying 60 units of practice, you are 2nd and earn 0.88, against 0.00",
  );
});
