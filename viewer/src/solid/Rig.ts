// The camera, which circles a focus on the ground.

import { Matrix4, PerspectiveCamera, Vector3 } from "three";
import type { Pixel, Point } from "../scene/view";
import { clamp } from "./grid";
import type { Relief } from "./Relief";
import { meetGround, outline } from "./sighting";

const FIELD_OF_VIEW_DEGREES = 38;

/** In radians below the horizontal. Straight down would leave the way round undefined. */
const LEAST_PITCH = 0.04;
const GREATEST_PITCH = 1.55;

/** The turn from looking north, and the least pitch, of the view of the whole world. */
const HOME = { island: [0.2, 0.6], block: [0.3, 0.52], board: [0.12, 0.68] } as const;

/** The sine of the greatest pitch at home. */
const STEEPEST_HOME = 0.8;

/** The share of the window's width or height that the world fills at home. */
const HOME_FILL = 0.92;

/** The eye's least height over the ground, and the near plane, as shares of the distance from the focus. */
const CLEARANCE = 0.07;
const NEAR = 0.04;

export class Rig {
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW_DEGREES);
  readonly focus = new Vector3();
  /** From world space to clip space. */
  readonly clip = new Matrix4();
  distance = 1;
  /** The CSS pixels that a unit takes up at a distance of 1. */
  focalLength = 1;
  width = 1;
  height = 1;

  private yaw = 0;
  private pitch = 1;
  /** While this holds, a change of the window's size fits the world again. */
  private isHome = true;

  /** `closest` is the least distance from the focus. */
  constructor(
    private relief: Relief,
    private readonly closest: number,
  ) {}

  setGround(relief: Relief): void {
    this.relief = relief;
    this.place();
  }

  resize(width: number, height: number): void {
    if (width === this.width && height === this.height) return;
    [this.width, this.height] = [width, height];
    this.camera.aspect = width / height;
    this.focalLength = height / 2 / Math.tan((FIELD_OF_VIEW_DEGREES * Math.PI) / 360);
    if (this.isHome) this.home();
    else this.place();
  }

  home(): void {
    const { setting, width, depth, extent } = this.relief;
    const points = outline(this.relief);
    const [yaw, leastPitch] = HOME[setting];
    // A map that is wider than the window is looked down on more steeply, to use the window's height.
    const filling = Math.asin(Math.min(STEEPEST_HOME, width / depth / this.camera.aspect));
    [this.yaw, this.pitch] = [yaw, Math.max(leastPitch, filling)];
    this.focus.set(width / 2, 0, depth / 2);
    this.distance = 3 * extent;
    this.place();
    // Perspective ties the framing to the distance, so both are approached by degrees.
    for (let round = 0; round < 30; round++) {
      const seen = points.map((point) => point.clone().applyMatrix4(this.clip));
      const [across, up] = [seen.map(({ x }) => x), seen.map(({ y }) => y)];
      const [left, right] = [Math.min(...across), Math.max(...across)];
      const [bottom, top] = [Math.min(...up), Math.max(...up)];
      this.distance *= clamp(Math.max(right - left, top - bottom) / 2 / HOME_FILL, 0.5, 2) ** 0.4;
      this.pan(((left + right) * -this.width) / 10, ((bottom + top) * this.height) / 10);
    }
    this.isHome = true;
  }

  centreOn(x: number, z: number, span?: number): void {
    this.focus.set(x, 0, z);
    if (span !== undefined) this.distance = (span * this.focalLength) / this.width;
    this.move();
  }

  pan(dx: number, dy: number): void {
    const unitsPerPixel = this.distance / this.focalLength;
    this.slide(-dx * unitsPerPixel, (dy * unitsPerPixel) / Math.max(0.25, Math.sin(this.pitch)));
  }

  orbit(turn: number, tilt: number): void {
    if (turn === 0 && tilt === 0) return;
    this.yaw -= turn;
    this.pitch += tilt;
    this.move();
  }

  zoom(factor: number, towards?: { x: number; y: number }): void {
    const anchor = towards && this.hit(towards.x, towards.y);
    this.distance /= factor;
    this.move();
    if (!towards || !anchor) return;
    // The focus rises and falls with the ground as it slides, so it goes half of the way again and again.
    for (let round = 0; round < 24; round++) {
      const [eye, ray] = [this.camera.position, this.rayThrough(towards.x, towards.y)];
      const reach = (anchor.y - eye.y) / ray.y;
      if (ray.y > -0.08 || reach <= 0) return;
      this.focus.x += (anchor.x - eye.x - ray.x * reach) / 2;
      this.focus.z += (anchor.z - eye.z - ray.z * reach) / 2;
      this.place();
    }
  }

  fly(right: number, forward: number, up: number): void {
    const span = (this.distance * this.width) / this.focalLength;
    const along = this.distance * Math.cos(this.pitch);
    const above = Math.max(along * LEAST_PITCH, this.distance * Math.sin(this.pitch) + up * span);
    [this.distance, this.pitch] = [Math.hypot(along, above), Math.atan2(above, along)];
    this.slide(right * span, forward * span);
  }

  /** The distance of a point in front of the eye, along the line of sight. */
  depthOf(x: number, y: number, z: number): number {
    const m = this.clip.elements;
    return m[3] * x + m[7] * y + m[11] * z + m[15];
  }

  project(x: number, y: number, z: number): Pixel | null {
    const m = this.clip.elements;
    const depth = this.depthOf(x, y, z);
    if (depth < this.camera.near) return null;
    return {
      x: ((1 + (m[0] * x + m[4] * y + m[8] * z + m[12]) / depth) * this.width) / 2,
      y: ((1 - (m[1] * x + m[5] * y + m[9] * z + m[13]) / depth) * this.height) / 2,
      scale: this.focalLength / depth,
    };
  }

  pointAt(x: number, y: number): Point | null {
    const point = this.hit(x, y);
    return point && [point.x, point.z];
  }

  private hit(x: number, y: number): Vector3 | null {
    return meetGround(this.relief, this.camera.position, this.rayThrough(x, y));
  }

  private rayThrough(x: number, y: number): Vector3 {
    const ray = new Vector3(x - this.width / 2, this.height / 2 - y, -this.focalLength);
    return ray.transformDirection(this.camera.matrixWorld);
  }

  private slide(right: number, forward: number): void {
    const [sin, cos] = [Math.sin(this.yaw), Math.cos(this.yaw)];
    this.focus.x += right * cos - forward * sin;
    this.focus.z -= right * sin + forward * cos;
    this.move();
  }

  private move(): void {
    this.isHome = false;
    this.place();
  }

  /** Brings the pose within its limits, and sets the camera by it. */
  private place(): void {
    const { relief, focus, camera } = this;
    const farthest = (4 * (relief.extent + relief.highest - relief.lowest)) / Math.min(1, camera.aspect);
    this.distance = clamp(this.distance, Math.min(this.closest, relief.extent / 2), farthest);
    this.pitch = clamp(this.pitch, LEAST_PITCH, GREATEST_PITCH);
    focus.x = clamp(focus.x, 0, relief.width);
    focus.z = clamp(focus.z, 0, relief.depth);
    focus.y = relief.surfaceAt(focus.x, focus.z);

    const eye = camera.position.setFromSphericalCoords(this.distance, Math.PI / 2 - this.pitch, this.yaw);
    eye.add(focus);
    eye.y = Math.max(eye.y, relief.surfaceAt(eye.x, eye.z) + CLEARANCE * this.distance);
    camera.lookAt(focus);
    camera.near = NEAR * this.distance;
    camera.far = 9 * this.distance + 4 * relief.extent;
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    this.clip.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
  }
}
