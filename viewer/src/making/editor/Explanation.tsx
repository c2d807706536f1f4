import type { JSX } from "preact";
import { Prose } from "../../widgets/Prose";
import { sentence } from "../../wording";
import { isShapeChoice } from "../form/looks";
import type { Form } from "../model/schema";
import { wordDefault } from "../model/values";
import type { Slot } from "../slot";
import { explained } from "./place";

/** Help on the setting that the pointer or the focus is on. */
export function Explanation(): JSX.Element {
  return (
    <aside class="explanation" aria-label="Help on the setting">
      {explained.value ? <Help slot={explained.value} /> : <Welcome />}
    </aside>
  );
}

function Welcome(): JSX.Element {
  return (
    <>
      <h3>Help</h3>
      <p>Point at any setting, or move to it with the Tab key, to read here what it does.</p>
      <p class="faint">
        A value in <i>italics</i> is a default. An inherited one comes from a template, or from the scenario
        that this one extends.
      </p>
      <p class="faint">Nothing changes in the world until you restart it or apply your changes.</p>
    </>
  );
}

function Help({ slot }: { slot: Slot }): JSX.Element {
  const { form, standard } = slot;
  const item: Form = form.type === "pair" || form.type === "list" ? form.of : form;
  const options = item.type === "choice" ? item.options : item.type === "rules" ? item.behaviours : [];
  const described = isShapeChoice(item) ? [] : options.filter(({ help }) => help);
  const byDefault = form.type === "table" && standard ? "" : wordDefault(standard, item);
  return (
    <>
      <h3>{slot.label}</h3>
      <p>
        <Prose text={slot.help} />
      </p>
      <dl>
        {described.map(({ value, help }) => (
          <div key={value}>
            <dt class="option">{value}</dt>
            <dd>
              <Prose text={help} />
            </dd>
          </div>
        ))}
        {item.type === "quantity" && item.takes && (
          <div>
            <dt>{form.type === "pair" ? "Each box takes" : "It takes"}</dt>
            <dd>{sentence(item.takes.replaceAll('"', ""))}</dd>
          </div>
        )}
        {item.type === "expression" && (
          <div>
            <dt>It takes</dt>
            <dd>
              A number, or an expression such as <code>age &gt; 10 and hunger &lt; 50</code>. Names are
              offered as you type, and the down arrow lists them all.
            </dd>
          </div>
        )}
        {byDefault && (
          <div>
            <dt>Default</dt>
            <dd>{byDefault}</dd>
          </div>
        )}
        <div>
          <dt>In the text</dt>
          <dd>
            <code>
              {slot.path
                .filter(Boolean)
                .map((key, depth) => (depth === 0 ? key : [<wbr key={key} />, `.${key}`]))}
            </code>
          </dd>
        </div>
      </dl>
    </>
  );
}
