// The static site, from a plain file server on loopback, under a sub-path.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { test as base, expect } from "./viewer";

const FOLDER = process.env.ECOTONE_SITE ?? "../target/site";
const PREFIX = "/a class/ecotone/";

// Not even WebAssembly's type, which older servers lack.
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export class Site {
  address = "";
  /** As some hosts do, it sends a request for index.html on to the folder. */
  redirects = false;
  /** What it does in place of answering. */
  trouble: "hangs" | "503" | null = null;
  /** By name, each file that has been asked for. */
  readonly sent = new Map<string, Buffer>();

  private readonly server = createServer(async (request, response) => {
    if (this.trouble) return void (this.trouble === "503" && response.writeHead(503).end());
    const path = decodeURIComponent(new URL(request.url, this.address).pathname);
    if (this.redirects && path.endsWith("index.html"))
      return void response.writeHead(308, { location: "./" }).end();
    const name = path.slice(PREFIX.length) || "index.html";
    const bytes = path.startsWith(PREFIX) && (await readFile(join(FOLDER, name)).catch(() => null));
    if (bytes) this.sent.set(name, bytes);
    response.writeHead(bytes ? 200 : 404, {
      "content-type": TYPES[extname(name)] ?? "application/octet-stream",
    });
    response.end(bytes || "");
  });

  async start() {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.address = encodeURI(`http://127.0.0.1:${this.server.address().port}${PREFIX}`);
  }

  stop() {
    this.server.close();
    this.server.closeAllConnections();
  }
}

export const test = base.extend<{ site: Site }>({
  site: async ({ context }, use) => {
    const [site, foreign] = [new Site(), []];
    await site.start();
    context.on("request", (request) => {
      if (/^http/.test(request.url()) && !request.url().startsWith(site.address)) foreign.push(request.url());
    });
    await use(site);
    site.stop();
    expect(foreign).toEqual([]);
  },
});

export { expect };
