import type { Ground } from "../protocol";
import type { Point } from "../scene/view";

/** The pixels left clear round the whole world, and how far it is lowered to clear the controls above it. */
const MARGIN = 32;
const DROP = 21;

/** How far it can draw back from the whole world, as a factor, and the fewest cells that it shows across. */
const FARTHEST = 0.6;
const FEWEST_CELLS = 5;

/** Looks straight down, with north at the top. Pixels are CSS pixels. */
export class Camera {
  width = 1;
  height = 1;
  centre: Point = [0, 0];
  /** Pixels to a world unit. */
  scale = 1;

  private size: Point = [1, 1];
  private narrowest = 1;
  /** Until it is moved, it keeps the whole world in a window that changes size. */
  private isHome = true;

  setGround({ size, cell }: Pick<Ground, "size" | "cell">): void {
    this.size = size;
    this.narrowest = FEWEST_CELLS * cell;
  }

  resize(width: number, height: number): void {
    [this.width, this.height] = [width, height];
    if (this.isHome) this.home();
  }

  home(): void {
    const scale = this.wholeScale();
    this.lookAt(this.size[0] / 2, this.size[1] / 2 - DROP / scale, scale);
    this.isHome = true;
  }

  lookAt(x: number, y: number, scale = this.scale): void {
    this.scale = this.allowed(scale);
    this.centre = [Math.max(0, Math.min(this.size[0], x)), Math.max(0, Math.min(this.size[1], y))];
    this.isHome = false;
  }

  pan(dx: number, dy: number): void {
    this.lookAt(this.centre[0] - dx / this.scale, this.centre[1] - dy / this.scale);
  }

  /** Keeps what is under the pixel where it is. */
  zoom(factor: number, { x, y } = { x: this.width / 2, y: this.height / 2 }): void {
    const [[east, south], scale] = [this.pointAt(x, y), this.allowed(this.scale * factor)];
    this.lookAt(east - (x - this.width / 2) / scale, south - (y - this.height / 2) / scale, scale);
  }

  pixelX(x: number): number {
    return (x - this.centre[0]) * this.scale + this.width / 2;
  }

  pixelY(y: number): number {
    return (y - this.centre[1]) * this.scale + this.height / 2;
  }

  /** It may be off the map. */
  pointAt(x: number, y: number): Point {
    return [
      this.centre[0] + (x - this.width / 2) / this.scale,
      this.centre[1] + (y - this.height / 2) / this.scale,
    ];
  }

  /** Whether any of something `reach` pixels round a pixel may be in the window. */
  sees(x: number, y: number, reach: number): boolean {
    return x > -reach && y > -reach && x < this.width + reach && y < this.height + reach;
  }

  /** The scale at which the whole world fits. */
  wholeScale(): number {
    const clear = (pixels: number): number => Math.max(pixels / 2, pixels - 2 * MARGIN);
    return Math.min(clear(this.width) / this.size[0], clear(this.height) / this.size[1]);
  }

  private allowed(scale: number): number {
    const whole = this.wholeScale();
    return Math.max(FARTHEST * whole, Math.min(scale, Math.max(2 * whole, this.width / this.narrowest)));
  }
}
