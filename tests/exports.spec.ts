import { readFileSync, writeFileSync } from "node:fs";
import { expect, PICTURES, QUICK, sample, test } from "./support/test";

const NAMES = ["<img src=x onerror=alert(1)>", "=1+1", "a_b & c%\\d"];
const TABLE = `model,</text><script>x</script>,B\n${NAMES.map((name, row) => `${name},${9 - row},${row / 2}`).join("\n")}`;

test("a chart is saved in every format, and names stay text in each", async ({ visitor }) => {
  await visitor.open("#/data");
  await visitor.handIn({ "names.csv": TABLE });
  await visitor.find("run").click();
  await expect(visitor.find("leaderboard")).toContainText(NAMES[0] ?? "");
  await expect(visitor.page.locator("main img, main script")).toHaveCount(0);

  await visitor.show("Other rules");
  const figure = visitor.find("rules").locator("figure");
  await figure.getByText("Table and downloads").click();
  const text = async (format: string) => (await visitor.download(format, figure)).bytes.toString();
  const drawn = await visitor.page.evaluate(
    (svg) => {
      const parsed = new DOMParser().parseFromString(svg, "image/svg+xml");
      const strays = parsed.querySelectorAll("parsererror, script, img").length;
      return { strays, texts: [...parsed.querySelectorAll("text")].map((it) => it.textContent.trim()) };
    },
    await text("SVG"),
  );
  expect(drawn).toEqual({ strays: 0, texts: expect.arrayContaining([...NAMES, "Geometric mean"]) });
  expect(await text("CSV")).toContain("\n'=1+1,2,");
  expect(await text("Markdown")).toContain("| \\<img src=x onerror=alert(1)\\> | 1 |");
  expect(await text("LaTeX")).toContain("a\\_b \\& c\\%\\textbackslash{}d & 3 &");

  // One's own data has no link.
  expect(await text("SVG")).toContain("Made with Goodhart.");
  const { name, bytes } = await visitor.download("PNG", figure);
  expect([name, bytes.toString("latin1", 1, 4), bytes.readUInt32BE(16)]).toEqual([
    "places-under-each-rule.png",
    "PNG",
    3104,
  ]);

  const page = (await visitor.download("HTML")).bytes.toString();
  await visitor.page.goto("about:blank");
  await visitor.page.setContent(page);
  await expect(visitor.page.getByRole("heading", { level: 1 })).toHaveText("Audit of names");
  await expect(visitor.page.getByRole("cell", { name: NAMES[0] }).first()).toBeVisible();
  await expect(visitor.page.locator("img, script, link, [src], [href]")).toHaveCount(0);
  await expect(visitor.page.locator("svg")).toHaveCount(6);
});

test("the report is of what is on screen, and a saved table opens again", async ({ visitor }) => {
  await visitor.audit("#/rank?board=glue&view=board&without=1");
  const report = JSON.parse((await visitor.download("JSON")).bytes.toString());
  expect(report).toMatchObject({
    version: 1,
    kind: "scores",
    rule: "mean",
    diversity: Number(await visitor.value("diversity")),
  });
  expect([report.models.length, report.models[0].name]).toEqual([86, "Vega v1"]);

  const table = await visitor.download("CSV", visitor.find("listing"));
  await visitor.open("#/data");
  await visitor.handIn({ [table.name]: table.bytes.toString() });
  await expect(visitor.find("verdict")).toContainText("Of 86 models on 9 tasks, Vega v1 is first by mean");
});

test("the cheating page's charts and tables are saved the same way", async ({ visitor }) => {
  await visitor.open(QUICK);
  await visitor.run();
  const figure = visitor.page.locator("figure", { hasText: "(loss)" });
  await figure.getByText("Table and downloads").click();
  expect((await visitor.download("SVG", figure)).bytes.toString()).toContain("Nats per token");
  expect((await visitor.download("CSV", visitor.page.locator(".board"))).bytes.toString()).toContain("The cheater,");

  await visitor.page.route("**/workers/files-*/worker.js", (route) => route.fulfill({ status: 404 }));
  await visitor.find("baselines").getByRole("button", { name: "LaTeX" }).click();
  await expect(visitor.find("error")).toContainText("The files worker could not be loaded");
  visitor.excuseFaults(/404/);
});

test("an export stands alone, and its cells are numbers", async ({ visitor }) => {
  await visitor.open(sample("link-v2-aware.txt"));
  await visitor.find("picture").getByText("Table and downloads").click();
  const text = async (format: string) => `${(await visitor.download(format, visitor.find("picture"))).bytes}`;
  for (const format of ["SVG", "CSV", "Markdown", "LaTeX"]) {
    const saved = (await text(format)).replace(/<[^>]*>|\\allowbreak\{\}|[\\\s]/g, "");
    expect(saved, format).toMatch(
      /rewordingtakesthecheater.*generatedParaRel,seed1:11models,testsof3questions.*#\/probe\?mode=aware/,
    );
  }
  const [header, , ...rows] = (await text("CSV")).trim().split("\n");
  expect(header).toContain('Seen (%),"Seen, 95% low (%)","Seen, 95% high (%)"');
  expect(rows).toEqual(Array(10).fill(expect.stringMatching(/^[\d.,]+$/)));
});

/** The subset of LaTeX that an export keeps to. All of it is in the kernel or booktabs. */
const LATEX =
  /^(?:[ -"'-[\]`-z\n{}]|\\[&%$#_{}\\]|\\[`'^~."]\{[a-zA-Z]\}|\$(?:-|\\(?:cdot|times|pm|le|ge|downarrow|uparrow|to|surd|circ))\$| & |\\(?:(?:text(?:backslash|asciitilde|asciicircum|less|greater|bar)|dots|ss|o|allowbreak)\{\}|(?:begin|end)\{(?:center|tabular)\}|shortstack\[[lr]\]|(?:textbf|footnotesize|raggedright|noindent|par|toprule|midrule|bottomrule)\b))*$/;

test("every table on the pages is LaTeX of a subset that compiles", async ({ visitor }) => {
  test.slow();
  const studies = ["single", "transfer", "all", "leak", "reword", "defences", "detector", "scores", "paraphrasers"];
  const links = [...studies, "language", "live"].map((mode) => sample(`link-v2-${mode}.txt`));
  let count = 0;
  for (const link of [...links, "#/rank?board=mmlu", "#/arena", "#/gap", "#/predict", "#/game"]) {
    await visitor.page.goto("about:blank");
    await visitor.open(link);
    await expect(visitor.find("run-state")).toHaveAttribute("data-state", /done|shared/, { timeout: 120_000 });
    for (const button of await visitor.page.locator("button", { hasText: "LaTeX" }).all()) {
      const arrival = visitor.page.waitForEvent("download");
      await button.dispatchEvent("click");
      const [comment, ...lines] = readFileSync(await (await arrival).path(), "utf8").split("\n");
      const text = lines.join("\n");
      expect([comment, LATEX.test(text)], text).toEqual(["% Needs \\usepackage{booktabs}", true]);
      const bare = text.replace(/\\[\\{}&]/g, (it) => (it === "\\\\" ? it : ""));
      expect(bare.split("{").length, text).toBe(bare.split("}").length);
      for (const [, sides, body] of bare.matchAll(/\\begin\{tabular\}\{(\w+)\}(.*?)\\end/gs)) {
        const cells = (body ?? "")
          .split(" \\\\\n")
          .slice(0, -1)
          .map((row) => row.split("&").length);
        expect(new Set(cells), text).toEqual(new Set([sides?.length]));
      }
      expect(text, "rounded").not.toMatch(/& [\d.]*\.\d{7}/);
      if (PICTURES) writeFileSync(`${PICTURES}/table-${count}.tex`, text);
      count++;
    }
  }
  expect(count).toBeGreaterThan(40);
});

test("a name can neither reverse its sentence nor widen the page", async ({ visitor }) => {
  await visitor.page.setViewportSize({ width: 360, height: 740 });
  const long = "x".repeat(300);
  await visitor.open("#/audit");
  await visitor.handIn({ "names.csv": `model,${long},b,c\na\u202eb${long},9,9,1\nBeech,7,7,4\nCedar,1,2,3\n` });
  await visitor.run();
  await expect(visitor.find("crown")).not.toBeEmpty();
  for (const view of await visitor.page.getByRole("group", { name: "Views" }).getByRole("button").all()) {
    await view.click();
    const overflow = await visitor.page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
    expect(overflow, await view.innerText()).toBeLessThanOrEqual(0);
  }
  await expect(visitor.page.getByRole("main")).not.toContainText("\u202e");
});
