import { defineConfig } from "vite";

// `npm run dev` serves the page from source, and passes its socket on to `ecotone view --port 8457`.
const run = `http://127.0.0.1:${process.env.ECOTONE_PORT ?? 8457}`;

export default defineConfig({
  base: "./",
  build: { chunkSizeWarningLimit: 1000, assetsInlineLimit: 0, license: { fileName: "licences.txt" } },
  server: {
    host: "127.0.0.1",
    proxy: { "/socket": { target: run, ws: true, changeOrigin: true, rewriteWsOrigin: true } },
  },
});
