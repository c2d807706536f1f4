import { type Path, startsWith } from "../../making/model/json";
import type { Locks } from "../../protocol";

const ALWAYS_FREE = ["title", "description", "view"];
const SCALED_KEYS = ["size", "lakes", "ponds", "founders", "limit", "spawn", "count", "max_animals"];
const ROSTERS = ["animals", "flora", "plants", "materials", "events"];

function isScaled(path: Path): boolean {
  return (
    (path.length <= 2 && ROSTERS.includes(path[0])) ||
    path.join() === "map" ||
    SCALED_KEYS.includes(path.at(-1) ?? "")
  );
}

/** For showing only. The run itself refuses a change that is locked. */
export function isLocked(locks: Locks | null | undefined, path: Path): boolean {
  if (!locks || ALWAYS_FREE.includes(path[0])) return false;
  if (path[0] === "scale" && !locks.allBut && locks.settings.some(isScaled)) return true;
  return locks.settings.some((listed) => startsWith(path, listed)) !== locks.allBut;
}
