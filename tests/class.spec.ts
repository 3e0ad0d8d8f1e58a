import { builtFile } from "./support/host";
import { expect, needsMirror, QUICK, sample, test } from "./support/test";
import type { Visitor } from "./support/visitor";

/** Runs a class's link as a student, and gives the code. */
async function takePart(student: Visitor, link: string): Promise<string> {
  await student.page.goto("about:blank");
  await student.open(link);
  await student.run();
  expect(await student.value("device")).toBe("cpu");
  return student.find("result-code").inputValue();
}

test("thirty codes are counted in a noisy paste, and the bad ones named", async ({ visitor, friend }) => {
  needsMirror();
  const codes = String(await builtFile("lessons/class.txt")).match(/GH1-\w+/g) ?? [];
  const stranger = await takePart(friend, `#/class?join=&mode=single&${QUICK.split("?")[1]}`);
  const shapes = [
    (code: string) => `[10:0${code.length % 9}] Seat 4: done! ${code}.`,
    (code: string) => `17\t"${code.toLowerCase()}"\tlate`,
    (code: string) => `👍 ${code.replace("-", "–")}10:04 AM`,
  ];
  const lines = codes.slice(0, 30).map((code, place) => shapes[place % 3]?.(code));
  lines.splice(
    3,
    0,
    "is it meant to take this long?",
    `${codes[7]?.slice(0, -2)} oops`,
    `again: ${codes[0]}`,
    stranger,
  );

  await visitor.open("#/class");
  await expect(visitor.find("verdict")).toContainText("Recorded runs Tested directly, 30 runs");
  await visitor.find("codes").fill(lines.join("\r\n"));
  await expect(visitor.find("counted")).toHaveText("30 codes counted, and 3 left out:");
  await expect(visitor.find("warnings").getByRole("listitem")).toHaveText([
    /^Line 5: .* is damaged/,
    /^Line 6: .* is a repeat of the code on line 1/,
    /^Line 7: .* is from another experiment/,
  ]);
  const verdict = await visitor.find("verdict").innerText();
  expect(verdict).toMatch(/Self-reported .* 30 runs gave 18 different .* they gave just one/);
  await expect(visitor.page.locator("figure").first().locator("tbody tr")).toHaveCount(30);

  await visitor.find("claim").selectOption("12");
  await visitor.run();
  await expect(visitor.find("reproduction")).toContainText("Seed 12 reproduces exactly");
  await visitor.page.reload();
  await expect(visitor.find("verdict")).toHaveText(verdict);
  expect(visitor.page.url()).not.toContain("Seat");
});

test("any experiment will do, and each student gets a seed", async ({ visitor, friend }) => {
  await visitor.open("#/class");
  await visitor.page.getByText("Choose another experiment").click();
  for (const link of ["#/rank", visitor.site + QUICK.replace("cpu", "webgpu")]) {
    await visitor.page.getByLabel("Or paste the link").fill(link);
    await visitor.press("Use its settings");
    await expect(visitor.find("error")).toHaveCount(link === "#/rank" ? 1 : 0);
  }
  await expect(visitor.find("class-url")).toHaveValue(/join=\w{8}&mode=single&.*items=12&device=cpu/);
  const link = await visitor.find("class-url").inputValue();
  const codes = [await takePart(friend, link), await takePart(friend, link)];
  const [seed, verdict] = [await friend.value("seed"), await friend.find("verdict").innerText()];
  await friend.page.reload();
  await expect(friend.find("result-code")).toHaveValue(codes[1] ?? "");

  await visitor.find("codes").fill(codes.join(" "));
  await visitor.run();
  await expect(visitor.find("counted")).toHaveText("3 codes counted.");
  const paraphrased = await visitor.page
    .locator("tr", { hasText: seed ?? "" })
    .locator("td")
    .nth(1)
    .textContent();
  expect(verdict).toContain(`${paraphrased} when they are reworded`);
  await visitor.find("claim").selectOption(seed);
  await visitor.run();
  await expect(visitor.find("reproduction")).toHaveAttribute("data-value", "true");

  await friend.open(link);
  const drawn = await friend.value("seed");
  await friend.page.reload();
  expect([await friend.value("seed"), await friend.find("run").innerText()]).toEqual([drawn, "Train the cheater"]);
  await friend.open(link.replace(/join=\w+/, "join=00000000"));
  await expect(friend.find("error")).toContainText("pins another version of the data or the engine");
});

test("a made-up code passes its checksum, and fails when it is run again", async ({ visitor }) => {
  await visitor.open(sample("link-v1-class.txt"));
  await expect(visitor.find("counted")).toHaveText("4 codes counted.");
  await visitor.find("claim").selectOption("4");
  await visitor.run();
  await expect(visitor.find("reproduction")).toContainText(
    /Seed 4 does not reproduce. “Tested directly” was given as 1.00/,
  );
});
