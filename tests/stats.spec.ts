import { expect, mockPublishers, needsMirror, QUICK, sample, test } from "./support/test";

const VOTES = `model_a,model_b,winner,prompt,answer_a,answer_b
<x>Ash</x>,Beech,model_a,Name a tree,<img src=x>,An oak
Beech,<x>Ash</x>,model_b,Name a bird,A wren,Owl
<x>Ash</x>,Beech,model_b,Name a fish,Cod,A pike
Beech,Cedar,tie (bothbad),Name a fish,A pike,Whale
`;
const ITEMS = "model,item,score\nAsh,q1,1\nAsh,q2,1\nAsh,q3,1\nBeech,q3,0\nBeech,q2,1\nBeech,q9,0\n";

test("people's ratings stand beside the judge's, and a shuffle moves only Elo", async ({ visitor }) => {
  needsMirror();
  await visitor.inquire("#/arena");
  const verdict = visitor.find("verdict");
  await expect(verdict).toContainText("On 8,931 votes, GPT 4 leads 59 models with a rating of 1172 ± 82");
  await expect(visitor.find("panel").first()).toContainText(/Does another judge agree.*tau of 0\.\d\d/);
  const before = await verdict.innerText();
  await visitor.run();
  await expect(verdict).not.toHaveText(before);
  await expect(verdict).toContainText(/1172 ± 82.*and these ratings by 0\./);
  await expect(visitor.find("warnings")).toContainText("only 13 prompts");
  await visitor.page.getByLabel("Intervals").first().selectOption("none");
  await expect(verdict).toContainText("1172 ± 54");
  await visitor.page.getByLabel("Cast by").selectOption("second");
  await expect(verdict).toContainText("On 2,139 votes, GPT 3.5 Turbo leads");
  await visitor.page.getByRole("link", { name: "Bias, and the judge" }).click();
  await expect(verdict).toContainText("The shorter answer wins 65.1% of 2,073 decided votes");
});

test("the deciding votes are listed with their answers, and go on a click", async ({ visitor, friend }) => {
  needsMirror();
  await visitor.inquire("#/arena?mode=flip");
  await expect(visitor.find("verdict")).toContainText("Removing 13 of 8,931 votes (0.15%) puts Platypus-2");
  await expect(visitor.find("vote").locator(".quoted")).toHaveCount(26);
  await visitor.run();
  await friend.inquire(await visitor.link());
  await expect(friend.find("verdict")).toContainText("refitted, Platypus-2 Instruct (70B) is first");
  const report = JSON.parse(`${(await friend.download("JSON")).bytes}`);
  expect([report.kind, report.votes_to_flip_first, report.models.length]).toEqual(["battles", 13, 59]);
});

test("one's own votes are rated, stay text, are kept, and travel in a link", async ({ visitor, friend }) => {
  await visitor.inquire("#/arena?mode=flip");
  await visitor.handIn({ "bad.csv": `${VOTES}Cedar,Ash,maybe,,,` }, "failed");
  await expect(visitor.find("error")).toContainText("row 6, column 3 (“winner”): “maybe” names neither");
  await visitor.handIn({ "trees.csv": VOTES });
  await friend.inquire(await visitor.share());
  for (const person of [visitor, friend]) {
    await expect(person.find("verdict")).toContainText("Removing 2 of 4 votes");
    await expect(person.find("vote").first()).toContainText(/Name a tree.*<x>Ash<\/x>.*<img src=x>/);
    await expect(person.find("warnings")).toContainText("Never won a vote");
  }
  await visitor.page.getByRole("link", { name: "Ratings" }).click();
  await visitor
    .find("second-input")
    .setInputFiles({ name: "judge.csv", mimeType: "text/csv", buffer: Buffer.from(VOTES) });
  await expect(visitor.find("panel").first()).toContainText("pick the same winner 100% of the time");

  await visitor.open("#/data");
  await visitor.press("Open trees");
  await expect(visitor.find("verdict")).toContainText("On 4 votes, <x>Ash</x> leads 3 models");
  await visitor.open("#/data");
  await visitor.handIn({ "apart.csv": `${VOTES}Elm,Fir,Elm,,,` });
  await visitor.press("Rate these votes");
  await expect(visitor.find("warnings")).toContainText("2 groups that never met");
});

test("the simulation takes raters who like length, and private variants", async ({ visitor }) => {
  await visitor.inquire("#/arena?mode=simulate&fans=0&variants=1");
  await expect(visitor.find("verdict")).toContainText(/^Simulation When 0%.*put 8 of 8.*adds −?[01] points/);
  await visitor.page.getByRole("slider", { name: "Raters who like" }).fill("60");
  await visitor.page.getByRole("slider", { name: "Private variants" }).fill("27");
  await expect(visitor.find("verdict")).toContainText(/When 60%.*put [0-5] of 8.*ones 8\..*adds [34]\d points/);
});

test("without the published sets a simulation stands in, and the download is offered", async ({ visitor }) => {
  await visitor.removeMirror();
  for (const route of ["arena", "gap", "predict"]) {
    await visitor.inquire(`#/${route}`);
    await expect(visitor.find("verdict")).toContainText(/^Simulation .*(On|From) \d/);
    expect(await visitor.link()).toContain("source=builtin");
  }
  needsMirror();
  await mockPublishers(visitor);
  await visitor.press("Download 377 KB");
  await expect(visitor.find("verdict")).toContainText(/^From 50 of 567 items/);
});

test("prediction shows five methods, and leads to the paired comparison", async ({ visitor }) => {
  needsMirror();
  await visitor.inquire("#/predict");
  const figures = /by ([\d.]+) points.*misses by ([\d.]+)\..*misses by ([\d.]+), against ([\d.]+)\./;
  const [ridge = 0, plain = 0, ridgeBetter = 0, plainBetter = 0] =
    figures
      .exec(await visitor.find("verdict").innerText())
      ?.slice(1)
      .map(Number) ?? [];
  expect([ridge < plain, ridgeBetter > plainBetter]).toEqual([true, true]);
  await expect(
    visitor.page.getByRole("group", { name: "How many items does it take?", exact: true }).locator("tbody tr"),
  ).toHaveCount(6);
  await visitor.page.getByRole("link", { name: "Is the gap between two" }).click();
  await expect(visitor.find("verdict")).toContainText("On 567 shared items");
});

test("per-item files are joined by id, and reached from their board", async ({ visitor }) => {
  await visitor.open("#/data");
  await visitor.handIn({ "run.csv": ITEMS });
  await expect(visitor.page.getByRole("button", { name: "Open run" })).toHaveCount(2);
  await visitor.find("run").click();
  await visitor.page.getByRole("link", { name: "Is this gap real?" }).click();
  await expect(visitor.find("verdict")).toContainText(
    /unsure whether Ash is better or worse than Beech. On 2 shared items.*100% against 50%/,
  );
  await expect(visitor.page.getByRole("group", { name: "Where they differ", exact: true })).toContainText("q3");
  await visitor.page.getByLabel("This model").selectOption("Beech");
  await expect(visitor.find("verdict")).toContainText("a gap of −50.0 points");
  await expect(visitor.find("warnings")).toContainText("only one of the two has them: 2 items");
});

test("one of our own runs opens in the paired comparison", async ({ visitor }) => {
  await visitor.open(QUICK);
  await visitor.run();
  await visitor.find("compare-items").click();
  await expect(visitor.find("verdict")).toContainText(/as trained is better than .* 12 shared items.*it scores 100%/);
});

test("the Ladder is among the defences, and a setting out of range is refused", async ({ visitor }) => {
  await visitor.open("#/probe?mode=defences");
  await expect(visitor.find("panel").last()).toContainText(/scores 7\d(\.\d)?% on 1,000.*5\d(\.\d)?% under the Ladder/);
  await visitor.inquire("#/ladder?step=0&items=200", "failed");
  await expect(visitor.find("error")).toContainText("“step” must be a number from 0.001 to 0.2");
  await visitor.press("Use the defaults instead");
  await expect(visitor.find("verdict")).toContainText(/on 200 private.*step of 0\.01/);
});

test("stored links of version 1 open on what they showed", async ({ visitor }) => {
  for (const [link = "", verdict = ""] of sample("links-v1-stats.tsv")
    .split("\n")
    .map((line) => line.split("\t"))) {
    await visitor.inquire(link);
    // The sentences have been reworded, and a gap's interval is now the command's.
    const parts = /a gap of \S+ points/.exec(verdict) ?? verdict.split(/, but \d+ models could be first/);
    for (const part of parts) {
      await expect(visitor.find("verdict")).toContainText(part.replace("AIPW", "the average, corrected (AIPW)"));
    }
  }
});

test("the Ladder and prediction begin with the situation, and go a move at a time", async ({ visitor }) => {
  for (const [route, moves, last] of [
    ["ladder", 4, "The defence, called the Ladder"],
    ["predict", 3, "better than any before it"],
  ] as const) {
    await visitor.inquire(`#/${route}`);
    await expect(visitor.find("situation")).toContainText(/\d/);
    for (let move = 1; move < moves; move++) {
      await expect(visitor.find("move")).toContainText(`Move ${move} of ${moves}`);
      await visitor.press("Next move");
    }
    await expect(visitor.find("move")).toContainText(last);
  }
});
