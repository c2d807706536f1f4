// Who eats whom. The links are drawn in SVG, under a real button for each kind.

import "./web.css";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { WorldInfo } from "../../protocol";
import { Button } from "../../widgets/Button";
import { formatNumber } from "../../wording";
import { Portrait } from "../Portrait";
import { stats } from "../reports";
import { curveOf, type Layout, type Link, layOut, WEB_WIDTH } from "./layout";

const LEVELS = ["Producers", "Primary consumers", "Secondary consumers", "Tertiary consumers"];

/** With more links than this, they are drawn faintly until a kind is picked. */
const MOST_BOLD_LINKS = 20;

export function FoodWeb({ info }: { info: WorldInfo }): JSX.Element {
  const layout = useMemo(() => layOut(info.kinds), [info.kinds]);
  const [hovered, setHovered] = useState<number | null>(null);
  const [focused, setFocused] = useState<number | null>(null);
  const picked = hovered ?? focused;
  const own = layout.links.filter(({ food, eater }) => food === picked || eater === picked);
  const isNear = (index: number): boolean =>
    picked === null || picked === index || own.some(({ food, eater }) => food === index || eater === index);
  return (
    <>
      <div class="food-web" style={{ width: `${WEB_WIDTH}px`, "--portrait": `${2 * layout.radius}px` }}>
        <Links info={info} layout={layout} picked={picked} />
        {layout.nodes.map(({ kind, x, y, width }) => {
          const alive = stats.value[kind.index]?.alive;
          return (
            <Button
              key={kind.index}
              class={`${alive === 0 ? "gone" : ""} ${isNear(kind.index) ? "" : "aside"}`}
              style={{ left: `${x}px`, top: `${y - layout.radius}px`, maxWidth: `${width}px` }}
              onPointerEnter={() => setHovered(kind.index)}
              onPointerLeave={() => setHovered(null)}
              onFocus={() => setFocused(kind.index)}
              onBlur={() => setFocused(null)}
              onClick={(event) => event.currentTarget.focus()}
            >
              <Portrait kind={kind} />
              <b>{kind.name}</b> <small>{alive === undefined ? "" : formatNumber(alive)}</small>
            </Button>
          );
        })}
      </div>
      <div class="web-words" aria-live="polite">
        {picked === null || !info.kinds[picked] ? (
          <p class="faint">
            Arrows run from food to eater.
            {layout.links.some(({ isCarrion }) => isCarrion) && " Dashed ones are for carrion."} Point at a
            kind to pick out its links.
          </p>
        ) : (
          <Diet info={info} picked={picked} links={own} />
        )}
      </div>
    </>
  );
}

type LinksProps = { info: WorldInfo; layout: Layout; picked: number | null };

function Links({ info, layout, picked }: LinksProps): JSX.Element {
  const nodes = new Map(layout.nodes.map((node) => [node.kind.index, node]));
  const isGone = (index: number): boolean => stats.value[index]?.alive === 0;
  const hasMaterials = info.kinds.some(({ role }) => role === "material");
  const styleOf = ({ food, eater }: Link): string => {
    if (picked !== null) return eater === picked ? "meal" : food === picked ? "threat" : "unlit";
    return isGone(food) || isGone(eater) ? "unlit" : layout.links.length > MOST_BOLD_LINKS ? "thin" : "bold";
  };
  return (
    <svg role="img" aria-label="Food web" width={WEB_WIDTH} height={layout.height}>
      {["bold", "thin", "unlit", "meal", "threat"].map((style) => (
        <marker
          key={style}
          id={`web-arrow-${style}`}
          class={style}
          markerUnits="userSpaceOnUse"
          markerWidth="8"
          markerHeight="8"
          refX="7"
          refY="4"
          orient="auto"
        >
          <path d="M0 0.5L8 4L0 7.5z" />
        </marker>
      ))}
      {layout.bands.map(({ level, top, height }) => (
        <rect key={level} y={top + 1} width={WEB_WIDTH} height={height - 3} rx="8" />
      ))}
      {layout.links.map((link) => {
        const [food, eater, style] = [nodes.get(link.food), nodes.get(link.eater), styleOf(link)];
        return (
          food &&
          eater && (
            <path
              key={`${link.food} ${link.eater}`}
              class={`web-link ${style}`}
              d={curveOf(food, eater, layout)}
              stroke-dasharray={link.isCarrion ? "4 4" : undefined}
              marker-end={`url(#web-arrow-${style})`}
            />
          )
        );
      })}
      {layout.bands.map(({ level, top }) => (
        <text key={level} x="8" y={top + 15}>
          {LEVELS[level] ?? "Higher consumers"}
          {level === 0 && hasMaterials && " and materials"}
        </text>
      ))}
    </svg>
  );
}

function Diet({ info, picked, links }: { info: WorldInfo; picked: number; links: Link[] }): JSX.Element {
  const named = (index: number, { isCarrion }: Link): string =>
    `${info.kinds[index].name}${isCarrion ? " (as carrion)" : ""}`;
  const foods = links.filter(({ eater }) => eater === picked).map((link) => named(link.food, link));
  const eaters = links.filter(({ food }) => food === picked).map((link) => named(link.eater, link));
  return (
    <>
      <b>{info.kinds[picked].name}</b>
      <p>
        <span class="meal">Eats</span> {foods.join(", ") || "nothing"}. <span class="threat">Eaten by</span>{" "}
        {eaters.join(", ") || "nothing"}.
      </p>
    </>
  );
}
