import { expect, sample, test } from "./support/test";

test("the designer calms the race by passing the threshold", async ({ visitor, friend }) => {
  await visitor.page.clock.install({ time: 0 });
  await visitor.open("#/game");
  await visitor.page.clock.pauseAt(3_600_000);
  await expect(visitor.find("verdict")).toContainText("below the threshold of 214.51, the race never settles");
  await expect(visitor.page.getByText("This playable model is ours")).toBeVisible();
  await visitor.find("run").click();
  await visitor.expectState("running");
  await visitor.page.clock.runFor(700);
  await expect(visitor.page.getByText("The leaderboard at turn 3", { exact: true })).toBeVisible();
  await visitor.page.clock.runFor(10_000);
  await visitor.expectState("done");
  await visitor.page.getByRole("slider", { name: "Tuning that every model gets" }).fill("215");
  await expect(visitor.find("verdict")).toContainText("no overtake pays");
  await friend.open(await visitor.link());
  await expect(friend.find("verdict")).toHaveText(await visitor.find("verdict").innerText());
});

test("a developer overtakes, and is overtaken again", async ({ visitor }) => {
  await visitor.open("#/game");
  await visitor.press("I am a developer");
  await expect(visitor.find("verdict")).toContainText("passing Lab A takes just over 48.722 of effort");
  await visitor.page.getByRole("slider", { name: "Your effort on gaming" }).fill("100");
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
  await expect(visitor.find("verdict")).toContainText("Spending 60, you are 2nd and earn 0.88, against 0.00");
});
