import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { groundPicture } from "../../flat/groundPicture";
import { ask, link, Refusal } from "../../link/client";
import type { Preview } from "../../protocol";
import { Prose } from "../../widgets/Prose";
import { formatNumber, sentence } from "../../wording";
import { uploadedMap } from "../actions";
import { checked, isChecking, report } from "../draft";

const PAUSE_MS = 150;

type Drawn = Preview & { picture: string };

/** The request that is under way. The next waits for it, and is dropped if a later one is wanted by then. */
let underWay: Promise<unknown> = Promise.resolve();

/** The draft's map from above, redrawn as the draft changes. */
export function MapPreview({ seed }: { seed: string }): JSX.Element {
  const [drawn, setDrawn] = useState<Drawn | null>(null);
  const [refusal, setRefusal] = useState<string | null>(null);
  const [isStale, setStale] = useState(true);
  const { text, error } = checked.value ?? {};

  useLayoutEffect(() => {
    setRefusal(null);
    setStale(!error);
    if (text === undefined || error) return;
    let isWanted = true;
    const draw = async (): Promise<void> => {
      if (!isWanted) return;
      try {
        const preview = await ask({ type: "preview", text, seed });
        if (isWanted) setDrawn({ ...preview, picture: groundPicture(preview.ground).toDataURL() });
      } catch (failure) {
        if (!(failure instanceof Refusal)) report(failure);
        else if (isWanted) setRefusal(failure.message);
      }
      if (isWanted) setStale(false);
    };
    const timer = setTimeout(() => {
      underWay = underWay.then(draw, draw);
    }, PAUSE_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [text, seed, uploadedMap.value, link.value]);

  const isFailed = Boolean(error) || refusal !== null;
  const current = isFailed ? null : drawn;
  const [width, height] = drawn?.ground.size ?? [0, 0];
  return (
    <section class="preview" aria-label="Preview" aria-busy={isStale || isChecking.value}>
      <div class={`frame ${isFailed ? "is-failed" : ""}`}>
        {drawn && <img src={drawn.picture} alt="The map from above" />}
        {!isFailed && (
          <span class="badge">
            {isStale ? "Drawing…" : `${formatNumber(width)} × ${formatNumber(height)} units`}
          </span>
        )}
      </div>
      <div class="notes">
        {refusal && (
          <p class="making-note is-error" role="alert">
            <Prose text={refusal} />
          </p>
        )}
        {current?.warnings.map((warning) => (
          <p key={warning} class="making-note is-warning">
            <b>Warning</b> <Prose text={plain(warning)} />
          </p>
        ))}
        {current?.notes.map((note) => (
          <p key={note} class="faint">
            <Prose text={plain(note)} />
          </p>
        ))}
      </div>
    </section>
  );
}

/** Without the file's name, which every note on a file begins with. */
function plain(note: string): string {
  const start = `${uploadedMap.value?.name}: `;
  return sentence(note.startsWith(start) ? note.slice(start.length) : note);
}
