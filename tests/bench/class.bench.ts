import { builtFile } from "../support/host";
import { expect, needsMirror, test } from "../support/test";

test("a class of thirty, which is the recorded one", async ({ visitor }) => {
  needsMirror();
  await visitor.open("#/class");
  const link = await visitor.find("class-url").inputValue();
  const codes: string[] = [];
  for (let seed = 1; seed <= 30; seed++) {
    await visitor.open(`${link}&seed=${seed}`);
    await expect(visitor.find("seed")).toHaveText(String(seed));
    await visitor.run();
    codes.push(await visitor.find("result-code").inputValue());
  }
  await visitor.open("#/class");
  await visitor.find("codes").fill(codes.join("\n"));
  await expect(visitor.find("counted")).toHaveText("30 codes counted.");
  console.log(await visitor.find("verdict").innerText());
  // After a change to the engine or the data, these codes replace the recorded ones.
  const recorded = String(await builtFile("lessons/class.txt")).trim();
  expect(recorded, codes.join("\n")).toBe(codes.join("\n"));
});
