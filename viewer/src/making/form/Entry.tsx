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

type Typing = { text: string; type: (text: string) => void; flush: () => void; leave: () => void };

/** Hands over what is typed into a box at a pause, on `flush`, and when the box is left or closed. */
export function useTyping(value: string, onCommit: (typed: string) => void): Typing {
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

  return {
    text: typed ?? value,
    type: (text) => {
      clearTimeout(unsent.current?.timer);
      unsent.current = { text, timer: window.setTimeout(flush, PAUSE_MS) };
      setTyped(text);
    },
    flush,
    leave: () => {
      flush();
      setTyped(null);
    },
  };
}

export function Entry({ value, rows, onCommit, ...rest }: Props): JSX.Element {
  const typing = useTyping(value, onCommit);
  const shared = {
    ...rest,
    value: typing.text,
    spellcheck: false,
    onInput: (event: { currentTarget: { value: string } }): void => typing.type(event.currentTarget.value),
    onChange: typing.flush,
    onBlur: typing.leave,
  };
  if (rows) return <textarea {...shared} rows={rows} />;
  return <input {...shared} type="text" autocomplete="off" />;
}
