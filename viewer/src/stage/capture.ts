// Screenshots and video clips of the world, with whatever is drawn over it.

import { signal } from "@preact/signals";
import { download, downloadPicture } from "../saving";
import { notice, status, world } from "../state";
import type { Stage } from "./Stage";

/** A clip is held in memory until it ends. */
const MAX_CLIP_SECONDS = 120;
const BITS_PER_SECOND = 12_000_000;

/** Stops the clip that is being recorded, if one is. */
export const stopClip = signal<(() => void) | null>(null);

function fileName(extension: string): string {
  return `${world.peek()?.name}-seed-${world.peek()?.seed}-tick-${status.peek()?.tick}.${extension}`;
}

/** WebGL keeps a picture only until it is shown, so this must follow a drawing at once. */
function flatten({ view, overlay }: Stage, onto: HTMLCanvasElement): void {
  for (const layer of [view.canvas, overlay]) {
    onto.getContext("2d")?.drawImage(layer, 0, 0, onto.width, onto.height);
  }
}

/** Video encoders want even sides. */
function canvasFor({ overlay }: Stage): HTMLCanvasElement {
  return Object.assign(document.createElement("canvas"), {
    width: overlay.width & ~1,
    height: overlay.height & ~1,
  });
}

export function photograph(stage: Stage): HTMLCanvasElement {
  const picture = canvasFor(stage);
  stage.draw();
  flatten(stage, picture);
  return picture;
}

export function saveScreenshot(stage: Stage): void {
  downloadPicture(fileName("png"), photograph(stage));
}

export function startClip(stage: Stage): void {
  const formats = ["video/webm;codecs=vp9", "video/webm", "video/mp4"];
  const mimeType = window.MediaRecorder && formats.find((format) => MediaRecorder.isTypeSupported(format));
  if (!mimeType) {
    notice.value = { text: "This browser cannot record video.", isFault: true };
    return;
  }
  const picture = photograph(stage);
  const name = fileName(mimeType.includes("webm") ? "webm" : "mp4");
  const copy = (): void => flatten(stage, picture);
  const recorder = new MediaRecorder(picture.captureStream(30), {
    mimeType,
    videoBitsPerSecond: BITS_PER_SECOND,
  });
  const timer = setTimeout(() => recorder.stop(), MAX_CLIP_SECONDS * 1000);
  recorder.ondataavailable = ({ data }) => download(name, data);
  recorder.onstop = () => {
    clearTimeout(timer);
    stage.afterDraw.delete(copy);
    stopClip.value = null;
  };
  stage.afterDraw.add(copy);
  stopClip.value = () => recorder.stop();
  recorder.start();
}
