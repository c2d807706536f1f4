import type { JSX } from "preact";
import { useId, useRef } from "preact/hooks";
import type { WorldInfo } from "../../protocol";
import { download, downloadPicture } from "../../saving";
import { status } from "../../state";
import { Button } from "../../widgets/Button";
import { formatTime } from "../../wording";
import { DARK, type Theme, WHITE } from "../inks";
import type { Chart } from "./chart";
import type { ChartType } from "./choice";
import { toCsv } from "./csv";
import { pictureOf } from "./picture";

type Props = { info: WorldInfo; type: ChartType; chart: Chart };

export function SaveMenu({ info, type, chart }: Props): JSX.Element {
  const id = useId();
  const menu = useRef<HTMLDivElement>(null);
  const stem = `${info.name.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60)}-${type}`;
  const savePicture = (theme: Theme): void => {
    const time = formatTime(status.peek()?.time ?? 0, info.unit);
    downloadPicture(`${stem}.png`, pictureOf(chart, `${info.title} · seed ${info.seed} · at ${time}`, theme));
    menu.current?.hidePopover();
  };
  const saveTable = (): void => {
    download(`${stem}.csv`, new Blob([toCsv(chart.table())], { type: "text/csv;charset=utf-8" }));
    menu.current?.hidePopover();
  };
  const placeMenu = (button: HTMLElement): void => {
    const { right, bottom } = button.getBoundingClientRect();
    menu.current?.style.setProperty("inset", `${bottom + 2}px ${innerWidth - right}px auto auto`);
  };
  return (
    <>
      <Button
        class="quiet chart-save"
        title="Save this chart"
        popovertarget={id}
        onClick={(event) => placeMenu(event.currentTarget)}
        icon="download"
      >
        Save
      </Button>
      <div ref={menu} id={id} popover="auto" class="chart-menu">
        <Button class="quiet" onClick={() => savePicture(WHITE)}>
          PNG on white
        </Button>
        <Button class="quiet" onClick={() => savePicture(DARK)}>
          PNG on dark
        </Button>
        <Button class="quiet" onClick={saveTable}>
          CSV table
        </Button>
      </div>
    </>
  );
}
