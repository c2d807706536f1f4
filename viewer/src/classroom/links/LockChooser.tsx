import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { idOf, type Path } from "../../making/model/json";
import type { Locks } from "../../protocol";
import { Button } from "../../widgets/Button";
import { Icon } from "../../widgets/Icon";
import { SettingPicker } from "../SettingPicker";
import { dotted, useParts } from "../settings";

export const NO_LOCKS: Locks = { settings: [], allBut: false, seed: false, tools: false };

type Props = { text: string; locks: Locks; change: (locks: Locks) => void };

export function LockChooser({ text, locks, change }: Props): JSX.Element {
  const parts = useParts(text);
  const [path, setPath] = useState<Path>(["evolution"]);
  const without = (gone: Path): Path[] => locks.settings.filter((other) => idOf(other) !== idOf(gone));
  const box = (key: "seed" | "tools" | "allBut", label: string): JSX.Element => (
    <label class="tick">
      <input type="checkbox" checked={locks[key]} onChange={() => change({ ...locks, [key]: !locks[key] })} />
      {label}
    </label>
  );
  return (
    <fieldset class="boxed">
      <legend>Locks</legend>
      <div class="fields">
        {box("seed", "The seed")}
        {box("tools", "The tools")}
        {box("allBut", "Every setting, except those listed")}
      </div>
      <div class="fields">
        <SettingPicker parts={parts} path={path} offersWhole pick={setPath} />
        <Button onClick={() => change({ ...locks, settings: [...without(path), path] })}>
          {locks.allBut ? "Leave it free" : "Lock it"}
        </Button>
      </div>
      {locks.settings.length > 0 && (
        <ul class="chips" aria-label={locks.allBut ? "Free settings" : "Locked settings"}>
          <li class="faint">{locks.allBut ? "Free:" : "Locked:"}</li>
          {locks.settings.map((listed) => (
            <li key={idOf(listed)}>
              <Button
                aria-label={`Take ${dotted(listed)} off the list`}
                onClick={() => change({ ...locks, settings: without(listed) })}
              >
                {dotted(listed)} <Icon name="close" />
              </Button>
            </li>
          ))}
        </ul>
      )}
    </fieldset>
  );
}
