import { join } from "node:path";
import { addModel, setNumber } from "../support/chat";
import { MIRROR, needsMirror, test } from "../support/test";

const SERVER = process.env.GOODHART_SERVER ?? "";
const SOCIOLOGY = "lm-sys/llm-decontaminator/931834aa0990d9558a06c5d34daf4ad3852a72ae/data/rephrase/sociology_test.csv";

test("SmolLM2 on a real server", async ({ visitor }) => {
  test.skip(!SERVER, "needs GOODHART_SERVER: see docs/testing.md");
  needsMirror();
  visitor.allowed.push(SERVER);
  await visitor.open("#/test");
  await visitor.find("file-input").setInputFiles(join(MIRROR ?? "", SOCIOLOGY));
  await visitor.find("reading").waitFor();
  await addModel(visitor, SERVER, "HuggingFaceTB/SmolLM2-135M-Instruct");
  // The paraphraser has a rule for about half of them.
  await setNumber(visitor, "Most items to ask", 110);
  await visitor.page.getByLabel("Also ask with the choices").uncheck();
  await setNumber(visitor, "Requests at once", 1);
  await setNumber(visitor, "Most tokens in an answer", 64);
  const start = performance.now();
  console.log(await visitor.find("run-state").innerText());
  await visitor.run();
  console.log(
    `${await visitor.find("verdict").innerText()} It took ${((performance.now() - start) / 1000).toFixed(0)} s.`,
  );
  console.log(await visitor.find("panel").innerText(), await visitor.find("model").innerText());
});
