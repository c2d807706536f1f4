// An animal's network alight. Links show their sign and weight, and brighten with what they carry.

import "./network.css";
import { computed, signal } from "@preact/signals";
import type { JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Wiring } from "../../protocol";
import { inspection, selected, status } from "../../state";
import { Button } from "../../widgets/Button";
import { formatFigure } from "../../wording";
import { type Frame, type Link, layOut, type Neuron, wrap } from "./wiring";

const isEnlarged = signal(false);
const isPlaying = computed(() => status.value?.isPlaying);

/** The links that carry the most show it as moving sparks. */
const SPARKING_LINKS = 12;

/** In pixels: a letter and a line of a name, and the gap between a name and the middle of its neuron. */
const LETTER = 6.4;
const LINE = 12;
const GAP = 16;

export function NetworkSection({ wiring }: { wiring: Wiring }): JSX.Element {
  return (
    <section class="network-section" aria-label="Network">
      <header>
        <h3>Network</h3>
        <Button
          class="quiet"
          label="Enlarge the network"
          aria-pressed={isEnlarged.value}
          onClick={() => {
            isEnlarged.value = !isEnlarged.value;
          }}
          icon="expand"
        />
      </header>
      {isEnlarged.value ? (
        <p class="faint">It is shown over the world.</p>
      ) : (
        <Network wiring={wiring} height={250} />
      )}
    </section>
  );
}

/** The selected animal's network over the world, if the user has asked for that. */
export function LargeNetwork(): JSX.Element | null {
  const found = isEnlarged.value && selected.value ? inspection.value : null;
  if (!found?.mind?.network) return null;
  const close = (): void => {
    isEnlarged.value = false;
  };
  return (
    <section class="floating large-network" aria-label="The enlarged network">
      <header>
        <h3>The network of {found.name}</h3>
        <Button class="quiet" label="Close the network" onClick={close} icon="close" />
      </header>
      <Network wiring={found.mind.network} height={300} />
    </section>
  );
}

function Network({ wiring, height }: { wiring: Wiring; height: number }): JSX.Element {
  const [figure, halo] = [useRef<HTMLElement>(null), useId()];
  const [width, setWidth] = useState(300);
  const [pointed, setPointed] = useState<number | null>(null);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(
      ([{ contentRect }]) => contentRect.width > 0 && setWidth(contentRect.width),
    );
    observer.observe(figure.current as HTMLElement);
    return () => observer.disconnect();
  }, []);

  const room = (names: string[], share: number): number =>
    Math.min(share * width, GAP + 8 + LETTER * Math.max(5, ...names.map((name) => name.length)));
  const frame: Frame = {
    width,
    height,
    left: Math.min(170, room(wiring.inputs, 0.42)),
    right: room(wiring.outputs, 0.22),
  };
  const only = pointed !== null && pointed < wiring.activations.length ? pointed : null;
  const { neurons, links, leftOut, height: used } = layOut(wiring, frame, only);
  const sparking = links.toSorted((a, b) => b.flow - a.flow).slice(0, SPARKING_LINKS);
  return (
    <figure ref={figure} class={isPlaying.value ? "network" : "network is-still"}>
      <svg
        viewBox={`0 -8 ${width} ${used + 16}`}
        aria-label="Neurons"
        onPointerLeave={() => setPointed(null)}
      >
        <defs>
          {["is-positive", "is-negative"].map((sign) => (
            <radialGradient key={sign} id={`${halo}${sign}`} class={sign}>
              <stop offset="0.25" stop-color="currentColor" stop-opacity="0.75" />
              <stop offset="0.55" stop-color="currentColor" stop-opacity="0.2" />
              <stop offset="1" stop-color="currentColor" stop-opacity="0" />
            </radialGradient>
          ))}
        </defs>
        {links.map((link) => (
          <Strand
            key={`${link.from} ${link.to}`}
            link={link}
            neurons={neurons}
            crowd={links.length}
            sparks={sparking.includes(link)}
          />
        ))}
        {neurons.map((neuron, at) => (
          <Cell
            key={at}
            neuron={neuron}
            frame={frame}
            halo={halo}
            onPoint={(isOn) => setPointed(isOn ? at : null)}
          />
        ))}
      </svg>
      <figcaption>
        {only === null ? (
          <>
            <span class="is-positive">● positive</span> <span class="is-negative">● negative</span>{" "}
            {leftOut > 0 ? `The ${links.length} strongest links are drawn.` : "Point at a neuron."}
          </>
        ) : (
          describe(neurons[only])
        )}
      </figcaption>
    </figure>
  );
}

function describe({ name, activation, bias }: Neuron): string {
  const value = activation === null ? "no number" : formatFigure(activation);
  return `${name} = ${value}${bias === null ? "" : `, with a bias of ${formatFigure(bias)}`}`;
}

function signOf(value: number): string {
  return value < 0 ? "is-negative" : "is-positive";
}

type StrandProps = { link: Link; neurons: Neuron[]; crowd: number; sparks: boolean };

function Strand({
  link: { from, to, weight, strength, flow },
  neurons,
  crowd,
  sparks,
}: StrandProps): JSX.Element {
  const [start, end] = [neurons[from], neurons[to]];
  const middle = (start.x + end.x) / 2;
  const path = `M${start.x} ${start.y}C${middle} ${start.y} ${middle} ${end.y} ${end.x} ${end.y}`;
  // The more there are, the fainter and thinner, so that the busy ones still stand out.
  const room = Math.min(1, Math.sqrt(30 / crowd));
  const thickness = 0.4 + (1 + 2.2 * room) * strength;
  const opacity = Math.min(1, room * (0.1 + 0.2 * strength) + 0.85 * flow ** (2 - room));
  return (
    <g class={signOf(weight)}>
      <path d={path} stroke-width={thickness} style={{ strokeOpacity: opacity }} />
      {sparks && flow > 0.1 && <path class="sparks" d={path} stroke-width={thickness + 0.8} />}
    </g>
  );
}

type CellProps = { neuron: Neuron; frame: Frame; halo: string; onPoint: (isOn: boolean) => void };

function Cell({ neuron, frame, halo, onPoint }: CellProps): JSX.Element {
  const { role, name, x, y, row, radius, activation } = neuron;
  const [sign, glow] = [signOf(activation ?? 0), Math.min(1, Math.abs(activation ?? 0))];
  const letters = Math.floor(((role === "input" ? frame.left : frame.right) - GAP - 4) / LETTER);
  const lines = wrap(name, letters, role === "input" ? Math.floor((row - 3) / LINE) : 1);
  return (
    <g
      class={`neuron ${sign}`}
      transform={`translate(${x} ${y})`}
      onPointerEnter={() => onPoint(true)}
      onPointerLeave={(event) => event.pointerType === "mouse" && onPoint(false)}
    >
      <title>{describe(neuron)}</title>
      <circle class="halo" r={2.8 * radius} fill={`url(#${halo}${sign})`} style={{ opacity: glow }} />
      <circle class="shell" r={radius} />
      <circle class="charge" r={radius} style={{ opacity: Math.sqrt(glow) }} />
      <circle class="heart" r={0.45 * radius} style={{ opacity: glow ** 2 }} />
      {role === "input" && (
        <text text-anchor="end" style={{ opacity: 0.72 + 0.28 * glow }}>
          {lines.map((line, at) => (
            <tspan key={at} x={-GAP} y={LINE * (at - (lines.length - 1) / 2)}>
              {line}
            </tspan>
          ))}
        </text>
      )}
      {role === "output" && (
        <>
          <text x={GAP + 2} y={-6}>
            {lines[0]}
          </text>
          <text class="reading" x={GAP + 2} y={7}>
            {activation?.toFixed(2) ?? "–"}
          </text>
        </>
      )}
    </g>
  );
}
