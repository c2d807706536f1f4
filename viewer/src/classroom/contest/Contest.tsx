import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ask } from "../../link/client";
import type { ContestRules } from "../../protocol";
import { complain } from "../../state";
import { Dialog } from "../../widgets/Dialog";
import { Switch } from "../../widgets/Switch";
import { Designer } from "./Designer";
import { tab } from "./entries";
import { Tournament } from "./Tournament";

export function Contest(): JSX.Element {
  const [rules, setRules] = useState<ContestRules | null>(null);
  useEffect(() => void ask({ type: "contestRules" }).then(setRules, complain), []);
  return (
    <Dialog title="Species contest" class="plain classroom wide">
      <div>
        <Switch
          label="Your part"
          chosen={tab}
          options={[
            ["design", "Design a species"],
            ["hold", "Hold a contest"],
          ]}
        />
        {rules && (tab.value === "design" ? <Designer rules={rules} /> : <Tournament rules={rules} />)}
      </div>
    </Dialog>
  );
}
