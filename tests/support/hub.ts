import { createReadStream, existsSync, statSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { test } from "./test";
import type { Visitor } from "./visitor";

const MODELS = process.env.GOODHART_MODELS;
/** Random checkpoints of our own, which the mock offers as `small/NAME`. */
export const SMALL = join(import.meta.dirname, "../../crates/models/tests/language/small");

export interface Hub {
  /** The name of each file that was downloaded. */
  asked: string[];
  /** A file whose connection drops half way. */
  broken?: string;
}

export function needsModels(): void {
  test.skip(!MODELS, "needs GOODHART_MODELS");
}

/** Answers for huggingface.co as it does itself, by a redirect to a server of files: here one on loopback. */
export async function mockHub(visitor: Visitor): Promise<Hub> {
  const hub: Hub = { asked: [] };
  const server = createServer((request, response) => {
    const [, owner = "", model = "", , , name = ""] = (request.url ?? "").split("/");
    const path = owner === "small" ? join(SMALL, model, name) : join(MODELS ?? "", owner, model, name);
    response.setHeader("access-control-allow-origin", "*");
    if (!existsSync(path)) return void response.writeHead(404).end();
    const { size } = statSync(path);
    response.setHeader("content-length", size);
    if (request.method === "HEAD") return void response.end();
    hub.asked.push(name);
    if (name !== hub.broken) return void createReadStream(path).pipe(response);
    response.write(Buffer.alloc(size >> 1), () => response.destroy());
  });
  await new Promise<void>((resolve) => server.unref().listen(0, "127.0.0.1", resolve));
  const files = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  visitor.allowed.push("https://huggingface.co/", files);
  await visitor.page.route("https://huggingface.co/**", (route) => {
    const location = route.request().url().replace("https://huggingface.co/", files);
    return route.fulfill({ status: 302, headers: { location, "access-control-allow-origin": "*" } });
  });
  return hub;
}
