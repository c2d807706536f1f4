import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Ties } from "./props";

/** Long enough that half-typed values are seldom judged. */
const PAUSE_MS = 800;

type Props = Ties & {
  value: string;
  placeholder?: string;
  disabled?: boolean;
  class?: string;
  /** Makes it a text area. */
  rows?: number;
  onCommit: (typed: string) => void;
};

/** A text box that hands over what is typed at a pause, on Enter, and when it is left or closed. */
export function Entry({ value, rows, onCommit, ...rest }: Props): JSX.Element {
  // While the user is typing, answers from the run must not rewrite the box.
  const [typed, setTyped] = useState<string | null>(null);
  const unsent = useRef<{ text: string; timer: number } | null>(null);
  const latestCommit = useRef(onCommit);
  latestCommit.current = onCommit;

  const flush = (): void => {
    if (!unsent.current) return;
    const { text, timer } = unsent.current;
    clearTimeout(timer);
    unsent.current = null;
    latestCommit.current(text);
  };
  useEffect(() => {
    addEventListener("pagehide", flush);
    return () => {
      removeEventListener("pagehide", flush);
      flush();
    };
  }, []);

  const shared = {
    ...rest,
    value: typed ?? value,
    spellcheck: false,
    onInput: (event: { currentTarget: { value: string } }): void => {
      clearTimeout(unsent.current?.timer);
      unsent.current = { text: event.currentTarget.value, timer: window.setTimeout(flush, PAUSE_MS) };
      setTyped(event.currentTarget.value);
    },
    onChange: flush,
    onBlur: (): void => {
      flush();
      setTyped(null);
    },
  };
  if (rows) return <textarea {...shared} rows={rows} />;
  return <input {...shared} type="text" autocomplete="off" />;
}
