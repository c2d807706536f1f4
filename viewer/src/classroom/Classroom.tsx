import "./classroom.css";
import type { JSX } from "preact";
import { dialog, world } from "../state";
import { Contest } from "./contest/Contest";
import { Experiment } from "./lab/Experiment";
import { Lessons } from "./lessons/Lessons";
import { Share } from "./links/Share";

/** Whichever of the classroom's dialogs is open. */
export function Classroom(): JSX.Element | null {
  const [which, info] = [dialog.value, world.value];
  if (!info) return null;
  return (
    <>
      {which === "lessons" && <Lessons />}
      {which === "experiment" && <Experiment info={info} />}
      {which === "contest" && <Contest />}
      {which === "share" && <Share info={info} />}
    </>
  );
}
