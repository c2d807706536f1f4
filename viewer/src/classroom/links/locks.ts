import { type Path, startsWith } from "../../making/model/json";
import type { Locks } from "../../protocol";

const ALWAYS_FREE = ["title", "description", "view"];

/** For showing only. The run itself refuses a change that is locked. */
export function isLocked(locks: Locks | null | undefined, path: Path): boolean {
  if (!locks || ALWAYS_FREE.includes(path[0])) return false;
  return locks.settings.some((listed) => startsWith(path, listed)) !== locks.allBut;
}
