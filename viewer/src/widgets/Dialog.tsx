import type { ComponentChildren, JSX } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";
import { closeDialog } from "../state";
import { Button } from "./Button";

type Props = { title: string; class?: string; children: ComponentChildren };

/** A modal window that is open for as long as it is rendered. Closing it clears `dialog`. */
export function Dialog({ title, class: extra = "", children }: Props): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useEffect(() => element.current?.showModal(), []);
  return (
    <dialog ref={element} class={extra} aria-labelledby={heading} onClose={closeDialog}>
      <header>
        <h2 id={heading}>{title}</h2>
        <Button class="quiet" aria-label="Close" onClick={() => element.current?.close()} icon="close" />
      </header>
      {children}
    </dialog>
  );
}
