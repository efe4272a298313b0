import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, extname, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

const contentTypes: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".wasm": "application/wasm",
};

/** Serves build-wasm/playground on the loopback interface, until the browser is closed. */
export async function startPlayground(): Promise<{ browser: Browser; address: string }> {
  const server = createServer(async ({ url = "" }, response) => {
    const file = join(import.meta.dirname, "../../build-wasm/playground", basename(url));
    const contents = await readFile(file).catch(() => undefined);
    response
      .writeHead(contents ? 200 : 404, { "Content-Type": contentTypes[extname(file)] ?? "text/plain" })
      .end(contents);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath });
  browser.on("disconnected", () => server.close());
  return { browser, address: `http://127.0.0.1:${(server.address() as AddressInfo).port}/index.html` };
}
