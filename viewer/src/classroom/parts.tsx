// Small pieces that the classroom's dialogs share.

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { Refusal } from "../link/client";
import { Disconnected } from "../link/transport";
import { Button } from "../widgets/Button";
import { Headings } from "../widgets/Headings";
import { Prose } from "../widgets/Prose";

/** In characters. A reason may quote a stranger's text of any length. */
const MAX_REASON = 300;

/** Why a request failed. Any other error is a bug. */
export function reasonOf(error: unknown): string {
  if (!(error instanceof Refusal || error instanceof Disconnected)) throw error;
  const { message } = error;
  const short =
    message.length > MAX_REASON
      ? `${message.slice(0, MAX_REASON / 2)}…${message.slice(-MAX_REASON / 2)}`
      : message;
  return /[.?!]$/.test(short) ? short : `${short}.`;
}

export function Fault({ text }: { text: string }): JSX.Element {
  return (
    <p class="fault" role="alert">
      <Prose text={text} />
    </p>
  );
}

/** A text to pass on, with a button that copies it. */
export function Copyable({ label, text }: { label: string; text: string }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState("");
  const copy = async (): Promise<void> => {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(text);
      setCopied(text);
    } catch {
      // Plain HTTP has no clipboard of that kind.
      if (document.execCommand("copy")) setCopied(text);
    }
  };
  return (
    <div class="copyable">
      <label>
        {label}
        <input ref={field} readOnly value={text} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <Button disabled={!text} aria-label={`Copy the ${label.toLowerCase()}`} onClick={copy}>
        <span aria-live="polite">{text && copied === text ? "Copied" : "Copy"}</span>
      </Button>
    </div>
  );
}

type NumberProps = {
  label: string;
  value: number;
  least: number;
  most: number;
  set: (value: number) => void;
};

export function WholeNumber({ label, value, least, most, set }: NumberProps): JSX.Element {
  return (
    <label class="field">
      {label}
      <input
        type="number"
        required
        min={least}
        max={most}
        defaultValue={value}
        onInput={({ currentTarget }) => currentTarget.validity.valid && set(currentTarget.valueAsNumber)}
      />
    </label>
  );
}

/** The first row has the headings. */
export function TextTable({ title, rows }: { title: string; rows: string[][] }): JSX.Element {
  const [headings, ...body] = rows;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it must scroll by keyboard.
    <section class="scrolling" aria-label={title} tabIndex={0}>
      <table>
        <caption>{title}</caption>
        <Headings of={headings} />
        <tbody>
          {body.map((row, at) => (
            <tr key={at}>
              {row.map((cell, column) => (
                <td key={column}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
