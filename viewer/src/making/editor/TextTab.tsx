import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { retype, text } from "../draft";
import { findings } from "../slot";
import { sought } from "./place";

/** In CSS pixels. The line numbers and the marks are laid out by it. */
const LINE_HEIGHT = 20;

/** The scenario's TOML, with line numbers and with the lines of faults marked. */
export function TextTab(): JSX.Element {
  const area = useRef<HTMLTextAreaElement>(null);
  const [scrolled, setScrolled] = useState(0);
  const count = text.value.split("\n").length;
  const numbers = useMemo(() => Array.from({ length: count }, (_, at) => at + 1).join("\n"), [count]);

  const wanted = sought.value;
  useEffect(() => {
    if (!wanted || !area.current) return;
    if (wanted.line !== null) showLine(area.current, wanted.line);
    sought.value = null;
  }, [wanted]);

  return (
    <div class="toml" style={{ lineHeight: `${LINE_HEIGHT}px` }}>
      <div class="backing" aria-hidden="true" style={{ translate: `0 ${-scrolled}px` }}>
        {findings.value
          .toReversed()
          .map(
            ({ line, isError, cause }) =>
              line !== null && (
                <div
                  key={`${line} ${cause}`}
                  class={`marked ${isError ? "is-error" : "is-warning"}`}
                  data-line={line}
                  style={{ top: `${(line - 1) * LINE_HEIGHT}px`, height: `${LINE_HEIGHT}px` }}
                />
              ),
          )}
        <pre>{numbers}</pre>
      </div>
      <textarea
        ref={area}
        aria-label="The scenario as TOML"
        aria-invalid={findings.value.some(({ isError }) => isError)}
        wrap="off"
        spellcheck={false}
        autocapitalize="off"
        value={text.value}
        onInput={(event) => retype(event.currentTarget.value)}
        onScroll={(event) => setScrolled(event.currentTarget.scrollTop)}
      />
    </div>
  );
}

function showLine(area: HTMLTextAreaElement, line: number): void {
  const above = area.value.split("\n").slice(0, line - 1);
  const start = above.reduce((length, earlier) => length + earlier.length + 1, 0);
  area.setSelectionRange(start, start);
  area.focus();
  area.scrollTop = line * LINE_HEIGHT - area.clientHeight / 2;
}
