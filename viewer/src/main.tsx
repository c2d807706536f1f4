import "./base.css";
import { render } from "preact";
import { openPage } from "./classroom/links/opening";
import { SocketTransport } from "./link/socket";
import type { Transport } from "./link/transport";
import { App } from "./shell/App";

async function dial(): Promise<Transport> {
  const transport = new SocketTransport(new URL(`socket${location.search}`, location.href));
  await transport.settled();
  return transport;
}

render(<App />, document.getElementById("app") as HTMLElement);
void openPage(dial);
