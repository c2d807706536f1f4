import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../widgets/Button";
import { Dialog } from "../../widgets/Dialog";
import { NO_LINK } from "../links/address";
import { follow } from "../links/following";
import { Fault, reasonOf } from "../parts";
import { LESSONS } from "./content";
import { owned } from "./LessonPanel";

export function Lessons(): JSX.Element {
  const [fault, setFault] = useState("");
  const begin = (scenario: string): Promise<void> => {
    owned.value = owned.value.filter((name) => name !== scenario);
    return follow({ ...NO_LINK, scenario }).catch((error) => setFault(reasonOf(error)));
  };
  return (
    <Dialog title="Lessons" class="plain classroom">
      <div>
        <p>In each you make a prediction, watch for about two minutes, and answer four questions.</p>
        <ol class="lessons">
          {LESSONS.map(({ name, title, teaser }) => (
            <li key={name}>
              <Button onClick={() => begin(name)}>
                <b>{title}</b>
                <span class="faint">{teaser}</span>
              </Button>
            </li>
          ))}
        </ol>
        <Fault text={fault} />
      </div>
    </Dialog>
  );
}
