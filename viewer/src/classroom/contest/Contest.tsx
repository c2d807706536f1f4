import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ask } from "../../link/client";
import type { ContestRules } from "../../protocol";
import { complain } from "../../state";
import { Dialog } from "../../widgets/Dialog";
import { Designer } from "./Designer";
import { tab } from "./entries";
import { Tournament } from "./Tournament";

const TABS = [
  ["design", "Design a species"],
  ["hold", "Hold a contest"],
] as const;

export function Contest(): JSX.Element {
  const [rules, setRules] = useState<ContestRules | null>(null);
  useEffect(() => void ask({ type: "contestRules" }).then(setRules, complain), []);
  return (
    <Dialog title="Species contest" class="plain classroom wide">
      <div>
        <fieldset class="making-tabs" aria-label="Your part">
          {TABS.map(([which, label]) => (
            <button
              key={which}
              type="button"
              aria-pressed={tab.value === which}
              onClick={() => {
                tab.value = which;
              }}
            >
              {label}
            </button>
          ))}
        </fieldset>
        {rules && (tab.value === "design" ? <Designer rules={rules} /> : <Tournament rules={rules} />)}
      </div>
    </Dialog>
  );
}
