// A chart on the screen: a canvas, and beside it a legend that reads off its numbers.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { formatFigure } from "../../wording";
import { DARK, legible } from "../inks";
import type { Chart, Entry } from "./chart";
import { drawChart } from "./draw";
import type { Plot } from "./marks";

type Props = { chart: Chart; onToggle: (id: number) => void };

export function ChartView({ chart, onToggle }: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const plot = useRef<Plot | null>(null);
  const [[width, height], setSize] = useState([0, 0]);
  const [place, setPlace] = useState<number | null>(null);
  const [stressed, setStressed] = useState<number | null>(null);
  const area = plot.current;
  const isInside = area && place !== null && place >= area.left && place <= area.right;
  const pointer = isInside && chart.describe ? area.valueAt(place) : null;

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) =>
      setSize([contentRect.width, contentRect.height]),
    );
    if (canvas.current) observer.observe(canvas.current);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    const pen = canvas.current?.getContext("2d");
    if (!pen || width < 100 || height < 60) return;
    pen.canvas.width = Math.round(width * devicePixelRatio);
    pen.canvas.height = Math.round(height * devicePixelRatio);
    pen.scale(devicePixelRatio, devicePixelRatio);
    const fontSize = height > 240 ? 14 : 11;
    plot.current = drawChart(pen, chart, { theme: DARK, width, height, fontSize, stressed, pointer });
  }, [chart, width, height, stressed, pointer]);

  return (
    <>
      <div class="chart-area">
        <canvas
          ref={canvas}
          role="img"
          aria-label={chart.title}
          onPointerMove={(event) => setPlace(event.offsetX)}
          onPointerLeave={() => setPlace(null)}
        />
        {chart.absence && <p>{chart.absence}</p>}
      </div>
      <ul class="chart-legend" aria-label="Legend" onPointerLeave={() => setStressed(null)}>
        {chart.legend.map((entry) => (
          <li key={entry.id} title={entry.name} onPointerEnter={() => setStressed(entry.id)}>
            <LegendEntry entry={entry} pointer={pointer} onToggle={onToggle} />
          </li>
        ))}
      </ul>
    </>
  );
}

type EntryProps = { entry: Entry; pointer: number | null; onToggle: (id: number) => void };

function LegendEntry({ entry, pointer, onToggle }: EntryProps): JSX.Element {
  const ink = { "--ink": legible(entry.colour) };
  const value = entry.valueAt?.(pointer) ?? null;
  return (
    <>
      {entry.isOn === undefined ? (
        <>
          <i class={`ink-${entry.swatch}`} style={ink} />
          <span>{entry.name}</span>
        </>
      ) : (
        <label class={entry.isOn ? "" : "faint"}>
          <input type="checkbox" style={ink} checked={entry.isOn} onChange={() => onToggle(entry.id)} />
          <span>{entry.name}</span>
        </label>
      )}
      {value !== null && <b>{formatFigure(value)}</b>}
    </>
  );
}
