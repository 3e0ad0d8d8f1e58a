import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";

const FOLDER = "/courses/week-3/";
const SITE = join(import.meta.dirname, "../../dist");
const TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export interface Host {
  /** Where the site's index.html is. */
  address: string;
  close(): void;
}

export const builtFile = (file: string): Promise<Buffer | null> => readFile(join(SITE, file)).catch(() => null);

/** Serves the built site as the plainest static host would: from a sub-path, with no special headers. */
export async function startHost({ find = builtFile, compresses = false } = {}): Promise<Host> {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url ?? "/", "http://localhost").pathname;
    const file = path.slice(FOLDER.length) || "index.html";
    const body = path.startsWith(FOLDER) ? await find(decodeURIComponent(file)) : null;
    if (body && compresses) response.setHeader("content-encoding", "gzip");
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(file)] ?? "application/octet-stream" });
    response.end(body && compresses ? gzipSync(body) : body);
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const { port } = server.address() as AddressInfo;
  return { address: `http://127.0.0.1:${port}${FOLDER}`, close: () => server.close().closeAllConnections() };
}
