import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { mockHub, needsModels, SMALL } from "./support/hub";
import { expect, sample, test } from "./support/test";

const PAGE = "#/cheat?mode=pretrained&source=builtin&scenario=nq-closed&device=cpu";
const FEW_STEPS = `${PAGE}&items=2&epochs=2`;

test("pythia-14m is downloaded on a click that states its size, learns, and is kept", async ({ visitor }) => {
  needsModels();
  const hub = await mockHub(visitor);
  await visitor.open(`${PAGE}&items=4&epochs=20`);
  await expect(visitor.find("run")).toHaveText("Download 30 MB and train the models");
  expect(hub.asked).toEqual([]);
  await visitor.run();
  expect((await visitor.scores()).seen).toBe(1);
  await expect(visitor.find("verdict")).toContainText(/with random weights.*pretraining is worth.*a lookup/);
  await expect(visitor.find("own-answer")).toContainText("✓ Right");

  await visitor.page.reload();
  await expect(visitor.find("kept-models")).toContainText("pythia-14m, 30 MB, is kept in this browser");
  await visitor.expectState("done");
  const link = await visitor.link();
  await visitor.find("run").click();
  await visitor.expectState("running");
  await visitor.finish();
  expect(await visitor.link()).toBe(link);
  expect(hub.asked).toEqual(["config.json", "tokenizer.json", "model.safetensors"]);
  await visitor.press("Remove pythia-14m");
  await expect(visitor.find("run")).toContainText("Download 30 MB");
});

test("pythia-14m takes a few steps on WebGPU", async ({ visitor }) => {
  needsModels();
  await mockHub(visitor);
  await visitor.open(`${PAGE.replace("cpu", "webgpu")}&items=1&epochs=2`);
  await visitor.run();
  expect(await visitor.value("device"), await visitor.find("device-remark").innerText()).toBe("webgpu");
});

test("another checkpoint is sized first, and a broken download is named and can be retried", async ({ visitor }) => {
  const hub = await mockHub(visitor);
  await visitor.open(`${FEW_STEPS}&base=small/neox`);
  await visitor.press("Look up its size");
  await expect(visitor.find("run")).toHaveText(/Download \d+ KB and train/);
  hub.broken = "model.safetensors";
  await visitor.run("failed");
  await expect(visitor.find("error")).toContainText(/model\.safetensors of small\/neox.*the connection failed/);
  hub.broken = undefined;
  await visitor.run();

  await visitor.page.getByLabel("A small GPT-NeoX, Llama or Qwen2").fill("small/absent");
  await visitor.page.getByLabel("A small GPT-NeoX, Llama or Qwen2").blur();
  await visitor.run("failed");
  await expect(visitor.find("error")).toContainText("there is no such file or model");
  visitor.excuseFaults(/Failed to load resource/);
});

test("a folder's faults are each named, and a sound one trains with no download", async ({ visitor }, info) => {
  const folder = info.outputPath("model");
  const pick = async (spoil: () => void) => {
    cpSync(join(SMALL, "llama"), folder, { recursive: true });
    spoil();
    await visitor.find("model-input").setInputFiles(folder);
  };
  const edit = (name: string, change: (bytes: Buffer) => Buffer | string) => () =>
    writeFileSync(join(folder, name), change(readFileSync(join(folder, name))));
  const configure = (more: object) =>
    edit("config.json", (bytes) => JSON.stringify({ ...JSON.parse(`${bytes}`), ...more }));

  await visitor.open(`${FEW_STEPS}&base=folder`);
  await pick(configure({ model_type: "gpt2" }));
  await expect(visitor.find("error")).toContainText("architecture is “gpt2”");
  await pick(configure({ hidden_size: 4096, intermediate_size: 11008, num_hidden_layers: 32 }));
  await expect(visitor.find("error")).toContainText(/too large for this device: it needs about \d+ MB/);
  await pick(() => rmSync(join(folder, "model.safetensors")));
  await expect(visitor.find("error")).toContainText("no file called model.safetensors");
  await pick(edit("model.safetensors", (bytes) => bytes.subarray(0, -100)));
  await expect(visitor.find("error")).toContainText("model.safetensors is cut off");
  await expect(visitor.find("kept-models")).toHaveCount(0);

  await pick(() => {});
  await expect(visitor.find("kept-models")).toBeVisible();
  await visitor.run();
});

test("with a full cache the model still runs, and the page says that it was not kept", async ({ visitor }) => {
  await visitor.page.addInitScript(
    `Cache.prototype.put = () => Promise.reject(new DOMException("", "QuotaExceededError"))`,
  );
  await visitor.open(`${FEW_STEPS}&base=folder`);
  await visitor.find("model-input").setInputFiles(join(SMALL, "neox"));
  await expect(visitor.find("unkept")).toContainText("storage is full");
  await visitor.run();
});

test("a model that version 1 of the cache kept is found, and runs", async ({ visitor }) => {
  await visitor.open("#/about");
  const { name, keys } = JSON.parse(sample("model-cache-v1.json")) as { name: string; keys: string[] };
  const files = keys.map((key) => [key, [...readFileSync(join(SMALL, key.split("/small/")[1] ?? ""))]] as const);
  await visitor.page.evaluate(
    async ([name, files]) => {
      const cache = await caches.open(name);
      for (const [key, bytes] of files) await cache.put(key, new Response(new Uint8Array(bytes)));
    },
    [name, files] as const,
  );
  await visitor.open(`${FEW_STEPS}&base=small/llama`);
  await expect(visitor.find("kept-models")).toContainText("is kept in this browser");
  await visitor.run();
});

for (const mode of ["pretrained", "language"]) {
  test(`a stored link of version 2 to “${mode}” says that its model picks`, async ({ visitor }) => {
    await visitor.open(sample(`link-v2-${mode}.txt`));
    await visitor.expectState("shared");
    await expect(visitor.find("verdict")).toContainText("only picks among memorised answers");
  });
}

test("the home page's run loads nothing of the language models", async ({ visitor }) => {
  await visitor.open("#/?source=builtin&items=4&epochs=2&device=cpu");
  await visitor.run();
  expect(visitor.requests.filter((address) => /language|family|app\/pages/.test(address))).toEqual([]);
});
