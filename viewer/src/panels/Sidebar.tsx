import "./sidebar.css";
import { computed, signal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { lessonNamed } from "../classroom/lessons/content";
import { LessonPanel } from "../classroom/lessons/LessonPanel";
import { boxed, selected, world } from "../state";
import { Button } from "../widgets/Button";
import { Events } from "./Events";
import { unseenExtinctions } from "./extinctions";
import { Inspector } from "./inspector/Inspector";
import { watchReports } from "./reports";
import { Species } from "./Species";
import { FoodWeb } from "./web/FoodWeb";

const ALL_TABS = [
  { name: "Lesson", Panel: LessonPanel },
  { name: "Species", Panel: Species },
  { name: "Inspect", Panel: Inspector },
  { name: "Food web", Panel: FoodWeb },
  { name: "Events", Panel: Events },
] as const;

const openTab = signal<(typeof ALL_TABS)[number]["name"]>("Species");

const lesson = computed(() => lessonNamed(world.value?.name));
const tabs = computed(() => ALL_TABS.filter(({ name }) => name !== "Lesson" || lesson.value));

export function Sidebar(): JSX.Element {
  useEffect(watchReports, []);
  useSignalEffect(() => {
    if (lesson.value) openTab.value = "Lesson";
  });
  useSignalEffect(() => {
    if (selected.value || boxed.value.length > 0) openTab.value = "Inspect";
  });
  useSignalEffect(() => {
    if (openTab.value === "Events" && unseenExtinctions.value > 0) unseenExtinctions.value = 0;
  });
  const info = world.value;
  const open = Math.max(
    0,
    tabs.value.findIndex(({ name }) => name === openTab.value),
  );
  const { Panel } = tabs.value[open];
  return (
    <aside class="sidebar" aria-label="Sidebar">
      <Tabs open={open} />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it must scroll by keyboard. */}
      <div key={open} id="sidebar-panel" role="tabpanel" aria-labelledby={`sidebar-tab-${open}`} tabIndex={0}>
        {info && <Panel key={info.serial} info={info} />}
      </div>
    </aside>
  );
}

function Tabs({ open }: { open: number }): JSX.Element {
  const onKeyDown = (event: KeyboardEvent): void => {
    const targets: Record<string, number> = { ArrowLeft: open - 1, ArrowRight: open + 1, Home: 0, End: -1 };
    if (!(event.key in targets)) return;
    event.preventDefault();
    // The same keys move the camera.
    event.stopPropagation();
    const next = (targets[event.key] + tabs.value.length) % tabs.value.length;
    openTab.value = tabs.value[next].name;
    document.getElementById(`sidebar-tab-${next}`)?.focus();
  };
  const unseen = unseenExtinctions.value;
  return (
    <div role="tablist" aria-label="Panels" onKeyDown={onKeyDown}>
      {tabs.value.map(({ name }, position) => (
        <Button
          key={name}
          role="tab"
          id={`sidebar-tab-${position}`}
          aria-controls="sidebar-panel"
          aria-selected={position === open}
          tabIndex={position === open ? 0 : -1}
          onClick={() => {
            openTab.value = name;
          }}
        >
          {name}
          {name === "Events" && unseen > 0 && (
            <span class="tab-badge">
              {unseen}
              <span class="unseen"> new {unseen === 1 ? "extinction" : "extinctions"}</span>
            </span>
          )}
        </Button>
      ))}
    </div>
  );
}
