import { complain } from "../state";
import { link } from "./client";

/**
 * Calls `task` again and again, at most once in `intervalMs` and never twice at once, while the link is up and
 * the page can be seen. Gives a function that stops it.
 */
export function poll(intervalMs: number, task: () => Promise<void>): () => void {
  let timer = 0;
  let isStopped = false;
  const turn = async (): Promise<void> => {
    const began = performance.now();
    try {
      if (link.peek() === "up" && !document.hidden) await task();
    } catch (error) {
      complain(error);
    } finally {
      if (!isStopped) timer = window.setTimeout(turn, Math.max(0, intervalMs - (performance.now() - began)));
    }
  };
  void turn();
  return () => {
    isStopped = true;
    clearTimeout(timer);
  };
}
