import "./gallery.css";
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { groundPicture } from "../../flat/groundPicture";
import { ask, link } from "../../link/client";
import type { Exhibit, Json, Kind } from "../../protocol";
import { dialog, world } from "../../state";
import { Button } from "../../widgets/Button";
import { Dialog } from "../../widgets/Dialog";
import { runScenario } from "../actions";
import { open, report } from "../draft";
import { valueAt } from "../model/json";
import { KIND_ROSTERS } from "../model/names";
import { FileButton, Outcome, Portrait } from "../parts";
import { Crowd } from "./Crowd";

const MAX_PORTRAITS = 5;

const exhibits = signal<Exhibit[]>([]);
/** By scenario: its map as a data address, the kinds that it starts with, and whether the map is all alike. */
const scenes = signal<ReadonlyMap<string, { picture: string; kinds: Kind[]; isBare: boolean }>>(new Map());

/** Fetches one picture at a time, so that a click never waits behind many. */
async function load(closed: AbortSignal): Promise<void> {
  if (exhibits.value.length === 0) exhibits.value = await ask({ type: "gallery" });
  for (const { name, text, kinds } of exhibits.value) {
    if (closed.aborted) return;
    if (scenes.value.has(name)) continue;
    const { ground } = await ask({ type: "preview", text, seed: "1" });
    const { merged } = await ask({ type: "draft", text, edits: [] });
    const isBare = [ground.cover, ground.biome].every((cells) => cells.every((cell) => cell === cells[0]));
    const scene = { picture: groundPicture(ground).toDataURL(), kinds: startingKinds(kinds, merged), isBare };
    scenes.value = new Map(scenes.value).set(name, scene);
  }
}

export function Gallery(): JSX.Element {
  const isLinked = link.value === "up";
  useEffect(() => {
    const closing = new AbortController();
    load(closing.signal).catch(report);
    return () => closing.abort();
  }, [isLinked]);
  return (
    <Dialog title="Scenarios" class="making making-gallery">
      <div class="cards">
        {exhibits.value.map((exhibit) => (
          <Card key={exhibit.name} exhibit={exhibit} />
        ))}
      </div>
      <footer>
        <Outcome />
        <p class="faint">You can also drop a scenario or an elevation file anywhere on the page.</p>
        <FileButton label="Scenario or elevation file">Open a file</FileButton>
      </footer>
    </Dialog>
  );
}

/** What lives there at the start, animals first. Related scenarios share kinds, and differ in their founders. */
function startingKinds(kinds: Kind[], scenario: Json): Kind[] {
  const isAbsent = (name: string): boolean =>
    KIND_ROSTERS.some((roster) => valueAt(scenario, [roster, name, "founders"]) === 0);
  const living = kinds.filter(
    ({ role, name }) => role !== "carcass" && role !== "material" && !isAbsent(name),
  );
  return living.toSorted((a, b) => Number(b.role === "animal") - Number(a.role === "animal"));
}

function Card({ exhibit }: { exhibit: Exhibit }): JSX.Element {
  const { name, title, description } = exhibit;
  const { picture, kinds = [], isBare } = scenes.value.get(name) ?? {};
  const edit = async (): Promise<void> => {
    await open(exhibit);
    dialog.value = "editor";
  };
  return (
    <article aria-label={title}>
      <div class="scene">
        {picture && <img class="land" src={picture} alt="" />}
        {isBare && kinds.length > 0 && <Crowd kinds={kinds} />}
        {world.value?.name === name && <span class="running">Running</span>}
        <ul class={isBare ? "unseen" : undefined} aria-label="Species">
          {kinds.slice(0, MAX_PORTRAITS).map((kind) => (
            <li key={kind.name} title={kind.name}>
              <Portrait of={kind} />
              <span class="unseen">{kind.name}</span>
            </li>
          ))}
          {kinds.length > MAX_PORTRAITS && <li class="others">+{kinds.length - MAX_PORTRAITS}</li>}
        </ul>
      </div>
      <h3>{title}</h3>
      <p class="faint">{description}</p>
      <div class="choices">
        <code class="faint">{name}</code>
        <Button aria-label={`Edit ${name}`} onClick={edit}>
          Edit
        </Button>
        <Button class="primary" aria-label={`Run ${name}`} onClick={() => runScenario(exhibit)} icon="play">
          Run
        </Button>
      </div>
    </article>
  );
}
