// The static site. `cargo xtask site` gives the folder of the WebAssembly modules in ECOTONE_BINDINGS.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { mergeConfig, type Plugin } from "vite";
import served from "./vite.config.ts";

/** A file server sends no headers of ours, so the page itself says that it loads nothing from elsewhere. */
const POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data: blob:; media-src blob:; " +
  "object-src 'none'; base-uri 'none'; form-action 'none'";

const site: Plugin = {
  name: "site",
  transformIndexHtml: {
    order: "pre",
    handler: (html) => ({
      html: html.replace("./src/main.tsx", "./src/site/main.tsx"),
      tags: [{ tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: POLICY } }],
    }),
  },
  writeBundle({ dir = "" }) {
    const entries = readdirSync(dir, { recursive: true, withFileTypes: true });
    const paths = entries
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name));
    const hash = paths.sort().reduce((hash, path) => hash.update(readFileSync(path)), createHash("sha256"));
    const files = paths.map((path) => relative(dir, path).replaceAll("\\", "/"));
    const head = `const VERSION = "${hash.digest("hex")}";\nconst FILES = ${JSON.stringify(files)};\n\n`;
    writeFileSync(join(dir, "offline.js"), head + readFileSync("src/site/offline.js", "utf8"));
  },
};

const bound = (name: string): string => join(process.env.ECOTONE_BINDINGS ?? "", name);

export default mergeConfig(served, {
  plugins: [site],
  resolve: { alias: { "ecotone-engine": bound("engine.js"), "ecotone-maps": bound("maps.js") } },
  worker: { format: "es" },
  build: { emptyOutDir: true },
});
