import "./base.css";
import { render } from "preact";
import { connect } from "./link/client";
import { SocketTransport } from "./link/socket";
import { App } from "./shell/App";

connect(new SocketTransport(new URL("socket", location.href)));
render(<App />, document.getElementById("app") as HTMLElement);
