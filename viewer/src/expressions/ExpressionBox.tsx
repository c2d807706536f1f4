// A text box for an expression, which offers the names that can finish the one being typed.

import "./expressions.css";
import type { JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Word } from "../protocol";
import { Prose } from "../widgets/Prose";
import { accept, offerAt } from "./completion";
import { type Speaker, useVocabulary } from "./vocabulary";

type Props = {
  value: string;
  speaker: Speaker | null;
  onType: (text: string) => void;
  /** Enter was pressed, and not to choose a word. */
  onEnter: () => void;
  onBlur?: () => void;
  id?: string;
  placeholder?: string;
  takesFocus?: boolean;
  "aria-label"?: string;
  "aria-describedby"?: string;
  "aria-invalid"?: boolean;
};

export function ExpressionBox({
  value,
  speaker,
  onType,
  onEnter,
  onBlur,
  takesFocus,
  ...rest
}: Props): JSX.Element {
  const [box, popup, id] = [useRef<HTMLInputElement>(null), useRef<HTMLDivElement>(null), useId()];
  const [hasFocus, setFocus] = useState(false);
  /** Where the caret stood when words were last wanted, and the word that is marked. */
  const [asked, setAsked] = useState<{ caret: number; marked: number } | null>(null);
  const vocabulary = useVocabulary(hasFocus ? speaker : null);
  const offer = asked && offerAt(value, asked.caret, vocabulary);
  const words = offer?.words ?? [];
  const marked: Word | undefined = words[asked?.marked ?? 0];

  useLayoutEffect(() => {
    if (takesFocus) box.current?.focus();
  }, [takesFocus]);
  useLayoutEffect(() => {
    popup.current?.scrollIntoView({ block: "nearest" });
    popup.current?.querySelector('[aria-selected="true"]')?.scrollIntoView({ block: "nearest" });
  }, [marked?.name]);

  const choose = (word: Word): void => {
    if (!offer || !box.current) return;
    const { text, caret } = accept(value, offer, word);
    box.current.value = text;
    box.current.setSelectionRange(caret, caret);
    setAsked(/[.(]$/.test(text.slice(0, caret)) ? { caret, marked: 0 } : null);
    onType(text);
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    // A name that is whole already needs no choosing, so these keys do as they would without a list.
    const isWhole = offer && marked?.name === value.slice(offer.from, offer.to);
    if (step && asked && marked) {
      setAsked({ ...asked, marked: (asked.marked + step + words.length) % words.length });
    } else if (step === 1 || (event.ctrlKey && event.key === " ")) {
      setAsked({ caret: box.current?.selectionStart ?? value.length, marked: 0 });
    } else if (marked && !isWhole && (event.key === "Enter" || (event.key === "Tab" && !event.shiftKey))) {
      choose(marked);
    } else if (marked && event.key === "Escape") {
      setAsked(null);
    } else if (event.key === "Enter") {
      setAsked(null);
      onEnter();
    } else {
      if (["ArrowLeft", "ArrowRight", "Home", "End"].includes(event.key)) setAsked(null);
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  };

  return (
    <div class="expression-box">
      <input
        {...rest}
        ref={box}
        type="text"
        role="combobox"
        aria-autocomplete="list"
        aria-expanded={Boolean(marked)}
        aria-controls={marked && id}
        aria-activedescendant={marked && `${id}-${asked?.marked}`}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        value={value}
        onInput={({ currentTarget: { value: text, selectionStart } }) => {
          const caret = selectionStart ?? text.length;
          setAsked(/[\p{L}\p{N}_.]$/u.test(text.slice(0, caret)) ? { caret, marked: 0 } : null);
          onType(text);
        }}
        onKeyDown={onKeyDown}
        onPointerDown={() => setAsked(null)}
        onFocus={() => setFocus(true)}
        onBlur={() => {
          setFocus(false);
          setAsked(null);
          onBlur?.();
        }}
      />
      {marked && (
        // The box keeps the focus when the list is clicked.
        <div ref={popup} class="completions" onPointerDown={(event) => event.preventDefault()}>
          <div id={id} role="listbox" aria-label="Names">
            {words.map((word, at) => (
              // biome-ignore lint/a11y/useKeyWithClickEvents: the box takes the keys
              <div
                key={word.name}
                id={`${id}-${at}`}
                role="option"
                tabIndex={-1}
                aria-selected={word === marked}
                onMouseDown={(event) => event.preventDefault()}
                onClick={() => choose(word)}
              >
                {word.name}
              </div>
            ))}
          </div>
          <p>
            <Prose text={marked.help} />
          </p>
        </div>
      )}
    </div>
  );
}
