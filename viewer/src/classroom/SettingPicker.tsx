import type { JSX } from "preact";
import { idOf, type Path } from "../making/model/json";
import { Options } from "../widgets/Options";
import type { Part } from "./settings";

type Props = { parts: Part[]; path: Path; offersWhole?: boolean; pick: (path: Path) => void };

/** Two lists, which lead to one setting or, if it offers that, to a whole part. */
export function SettingPicker({ parts, path, offersWhole, pick }: Props): JSX.Element | null {
  const optionsOf = (part: Part): { path: Path; label: string }[] =>
    offersWhole && part.path.length > 0
      ? [{ path: part.path, label: "All of it" }, ...part.leaves]
      : part.leaves;
  const part = parts.find((own) => optionsOf(own).some((option) => idOf(option.path) === idOf(path)));
  if (!part) return null;
  return (
    <>
      <label class="field">
        Part
        <select
          value={idOf(part.path)}
          onChange={({ currentTarget }) => pick(optionsOf(parts[currentTarget.selectedIndex])[0].path)}
        >
          <Options of={parts.map((own) => [idOf(own.path), own.label])} />
        </select>
      </label>
      <label class="field">
        Setting
        <select
          value={idOf(path)}
          onChange={({ currentTarget }) => pick(optionsOf(part)[currentTarget.selectedIndex].path)}
        >
          <Options of={optionsOf(part).map((option) => [idOf(option.path), option.label])} />
        </select>
      </label>
    </>
  );
}
