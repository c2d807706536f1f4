import type { WorldView } from "../scene/view";
export class SolidView implements WorldView {
  static create(): SolidView | null {
    return new SolidView();
  }
  readonly canvas = document.createElement("canvas");
  setWorld(_world: unknown): void {}
  resize(_w: number, _h: number, _r: number): void {}
  draw(_m: unknown): void {}
  drawCalls(): number {
    return 0;
  }
  project(): null {
    return null;
  }
  pointAt(): null {
    return null;
  }
  magnification(): number {
    return 1;
  }
  focus(): [number, number] {
    return [0, 0];
  }
  home(): void {}
  centreOn(): void {}
  pan(): void {}
  orbit(): void {}
  zoom(): void {}
  fly(): void {}
  dispose(): void {}
}
