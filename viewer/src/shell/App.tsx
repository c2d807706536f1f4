import "./shell.css";
import type { JSX } from "preact";
import { Classroom } from "../classroom/Classroom";
import { lessonNamed } from "../classroom/lessons/content";
import { Making } from "../making/Making";
import { Dock } from "../panels/Dock";
import { Sidebar } from "../panels/Sidebar";
import { dialog, world } from "../state";
import { Details } from "./Details";
import { Header } from "./Header";
import { Help } from "./Help";
import { Playback } from "./Playback";
import { Runs } from "./Runs";
import { Window } from "./Window";

export function App(): JSX.Element {
  return (
    <>
      <Header />
      <main class={lessonNamed(world.value?.name) ? "has-lesson" : undefined}>
        <Window />
        <Playback />
        <Dock />
        <Sidebar />
      </main>
      <Making />
      <Classroom />
      {dialog.value === "runs" && <Runs />}
      {dialog.value === "details" && <Details />}
      {dialog.value === "help" && <Help />}
    </>
  );
}
