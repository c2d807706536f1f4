import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { Button } from "../../widgets/Button";
import { Options } from "../../widgets/Options";
import { single } from "../../widgets/single";
import { MAX_NAME_LENGTH } from "../model/names";

type Props = {
  /** Such as "gene". */
  noun: string;
  placeholder: string;
  suggestions?: string[];
  /** Gives the reason if it will not take the name. */
  onAdd: (name: string) => string | null;
};

/** A line that takes the name of something new. */
export function Adder({ noun, placeholder, suggestions = [], onAdd }: Props): JSX.Element {
  const [name, setName] = useState("");
  const [objection, setObjection] = useState<string | null>(null);
  const list = useId();
  const add = (event: Event): void => {
    event.preventDefault();
    const refusal = onAdd(name.trim().normalize());
    setObjection(refusal);
    if (!refusal) setName("");
  };
  return (
    <form class="adder" onSubmit={add}>
      <input
        list={list}
        aria-label={`Name of the new ${noun}`}
        placeholder={placeholder}
        maxLength={MAX_NAME_LENGTH}
        autocomplete="off"
        value={name}
        onInput={(event) => setName(event.currentTarget.value)}
      />
      <datalist id={list}>
        {suggestions.map((suggestion) => (
          <option key={suggestion} value={suggestion} />
        ))}
      </datalist>
      <Button type="submit" icon="add">
        Add {noun}
      </Button>
      {objection && (
        <p class="making-note is-error" role="alert">
          {objection}
        </p>
      )}
    </form>
  );
}

type PickerProps = {
  label: string;
  options: [value: string, text: string][];
  onPick: (value: string) => void;
};

/** A line that adds one of a known set. It waits for the button, since arrow keys change a closed select. */
export function Picker({ label, options, onPick }: PickerProps): JSX.Element | null {
  const [picked, setPicked] = useState("");
  if (options.length === 0) return null;
  const chosen = options.some(([value]) => value === picked) ? picked : options[0][0];
  return (
    <div class="adder">
      <select
        aria-label={`New ${label}`}
        value={chosen}
        onChange={(event) => setPicked(event.currentTarget.value)}
      >
        <Options of={options} />
      </select>
      <Button onClick={single(() => onPick(chosen))} icon="add">
        Add {label}
      </Button>
    </div>
  );
}

export function RemoveButton({ name, onClick }: { name: string; onClick: () => void }): JSX.Element {
  return (
    <Button
      class="quiet origin"
      label={`Remove ${name}`}
      title="Remove"
      onClick={single(onClick)}
      icon="remove"
    />
  );
}
