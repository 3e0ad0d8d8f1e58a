import { expect, test } from "./support/test";

const SMALL = "#/cheat?source=builtin&items=10&epochs=2";

test("from the same weights, WebGPU and the CPU agree over three steps", async ({ visitor, friend }) => {
  // Ten items are one batch, so each epoch is one step.
  await visitor.open("#/cheat?source=builtin&items=10&epochs=3&device=cpu");
  await visitor.run();
  await friend.open((await visitor.link()).replace("device=cpu", "device=webgpu"));
  await friend.run();

  expect(await friend.value("device")).toBe("webgpu");
  const [cpu, webgpu] = [await visitor.losses(), await friend.losses()];
  const checked = Number.parseFloat((await friend.find("device").getAttribute("data-difference")) ?? "");
  console.log(`losses: CPU ${cpu.join(" ")}, WebGPU ${webgpu.join(" ")}; start-up check within ${checked}`);
  expect(webgpu).toHaveLength(3);
  // That is every fused operation against the CPU's, which Rust's tests hold within 2e-5 of the plain versions.
  expect(checked).toBeLessThan(1e-5);
  expect(Math.max(...cpu.map((loss, step) => Math.abs(loss - (webgpu[step] ?? NaN))))).toBeLessThan(1e-3);
  await expect(friend.find("reproduction")).toContainText("The device was the CPU and is now WebGPU.");
});

test("a hardware adapter is the default, and a small run goes to its end on it", async ({ visitor }) => {
  // Only the page is deceived. The worker still trains on the software adapter.
  await visitor.page.addInitScript(
    `Object.defineProperty(GPUAdapter.prototype, "info", { get: () => ({ vendor: "acme" }) })`,
  );
  await visitor.open(SMALL);
  await visitor.run();
  expect(await visitor.value("device")).toBe("webgpu");
  await expect(visitor.find("own-answer")).toContainText("The model says", { timeout: 300_000 });
  expect(visitor.requests.filter((address) => address.includes("train-cpu"))).toEqual([]);
});

test("a software adapter is passed over, without downloading its worker", async ({ visitor }) => {
  await visitor.open(SMALL);
  await visitor.run();
  expect(await visitor.value("device")).toBe("cpu");
  await expect(visitor.find("device-remark")).toContainText("emulated in software");
  expect(visitor.requests.filter((address) => address.includes("train-webgpu"))).toEqual([]);
});

test("without WebGPU, asking for it gives the CPU and the reason", async ({ visitor }) => {
  await visitor.page.addInitScript("delete Navigator.prototype.gpu");
  await visitor.open(`${SMALL}&device=webgpu`);
  await visitor.run();
  expect(await visitor.value("device")).toBe("cpu");
  await expect(visitor.find("device-remark")).toContainText("does not offer WebGPU");
});

test("a GPU that silently computes nothing fails the start-up check", async ({ visitor }) => {
  await visitor.tamperWith("train-webgpu", "GPUComputePassEncoder.prototype.dispatchWorkgroups = () => {}");
  await visitor.open(`${SMALL}&device=webgpu`);
  await visitor.run();
  expect(await visitor.value("device")).toBe("cpu");
  await expect(visitor.find("device-remark")).toContainText("start-up check");
});

test("a device lost in mid-run hands the run to the CPU", async ({ visitor }) => {
  const keepDevice = `
    const request = GPUAdapter.prototype.requestDevice;
    GPUAdapter.prototype.requestDevice = async function (...options) {
      return (self.device = await request.apply(this, options));
    }`;
  await visitor.tamperWith("train-webgpu", keepDevice);
  await visitor.open("#/cheat?source=builtin&items=4&epochs=200&device=webgpu");
  await visitor.start();
  expect(await visitor.value("device")).toBe("webgpu");
  await (await visitor.worker()).evaluate("setTimeout(() => self.device.destroy())");

  await visitor.finish();
  expect(await visitor.value("device")).toBe("cpu");
  await expect(visitor.find("device-remark")).toContainText(/WebGPU failed.*lost/);
  expect(await visitor.losses()).toHaveLength(200);
  await visitor.expectWorkers(1);
});

test("a study trains an encoder-decoder on WebGPU, and takes its answers in all three ways", async ({
  visitor,
  friend,
}) => {
  await visitor.open("#/probe?scenario=legalbench&source=builtin&items=2&epochs=2&model=encoder-decoder&device=cpu");
  await visitor.run();
  await friend.open((await visitor.link()).replace("device=cpu", "device=webgpu"));
  await friend.run();
  expect(await friend.value("device")).toBe("webgpu");
  await expect(friend.find("reproduction")).toContainText("every score matches");
  await friend.expectWorkers(1);
});
