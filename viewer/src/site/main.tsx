// The static site: the same page, over the engine in a worker.

import "../base.css";
import { render } from "preact";
import { openPage } from "../classroom/links/opening";
import { askOf } from "../link/client";
import type { Transport } from "../link/transport";
import { App } from "../shell/App";
import { keepsRuns } from "../state";
import { keepUploads, keptUploads } from "./uploads";
import { WorkerTransport } from "./WorkerTransport";

/** Workers share no uploads, so each is given the files that were dropped on the page. */
async function dial(): Promise<Transport> {
  const transport = new WorkerTransport();
  const [files] = await Promise.all([keptUploads(), transport.settled()]);
  for (const { name, bytes } of files) {
    // A scenario that needs the file will say that it is missing.
    await askOf(transport, { type: "upload", name }, bytes).catch(console.warn);
  }
  return transport;
}

keepsRuns.value = false;
keepUploads();
render(<App />, document.getElementById("app") as HTMLElement);
// Only afterwards, so that filling its cache does not compete with the first frame. There is none on plain HTTP.
void openPage(dial).then(() => navigator.serviceWorker?.register("./offline.js").catch(console.warn));
