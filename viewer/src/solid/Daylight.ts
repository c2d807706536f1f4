// The sun with its shadows, the light of the sky, and haze.

import { Color, DirectionalLight, Fog, Group, HemisphereLight, Matrix4, Vector3 } from "three";
import type { Relief } from "./Relief";
import type { Rig } from "./Rig";

/** Towards the sun, which stands in the south-west, so that hills are lit from the side at home. */
export const SUN = new Vector3(-1, 0.92, 0.5).normalize();

/** Linear, and such that level ground in the sun shows about its own colour. */
export const SUNLIGHT = new Color(1.0, 0.9, 0.72);
export const SKYLIGHT = new Color(0.4, 0.47, 0.6);
export const BOUNCED_LIGHT = new Color(0.34, 0.32, 0.25);

export const HAZE = new Color("#cfe2ee");
export const ZENITH = new Color("#4a8fd8");

const SHADOW_TEXELS = 2048;

/** Shadows reach this many times the camera's distance from their centre. */
const SHADOW_REACH = 1.25;

const FROM_SUN_SPACE = new Matrix4().lookAt(SUN, new Vector3(), new Vector3(0, 1, 0));
const TO_SUN_SPACE = FROM_SUN_SPACE.clone().invert();

export class Daylight {
  readonly group = new Group();
  readonly fog = new Fog(HAZE);
  private readonly sun = new DirectionalLight(SUNLIGHT, Math.PI);

  constructor() {
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.setScalar(SHADOW_TEXELS);
    this.sun.shadow.radius = 1.4;
    this.group.add(this.sun, this.sun.target, new HemisphereLight(SKYLIGHT, BOUNCED_LIGHT, Math.PI));
  }

  follow({ camera, focus, distance }: Rig, relief: Relief): void {
    this.fog.near = 0.7 * distance;
    this.fog.far = camera.far;

    // The reach changes in steps and the centre by whole texels, so that the edges of shadows do not crawl.
    const whole = 0.55 * Math.hypot(relief.width, relief.depth, relief.highest - relief.lowest);
    const reach = Math.min(whole, 1.25 ** Math.ceil(Math.log(SHADOW_REACH * distance) / Math.log(1.25)));
    const texel = (2 * reach) / SHADOW_TEXELS;
    const centre = this.sun.target.position;
    if (reach === whole) centre.set(relief.width / 2, (relief.lowest + relief.highest) / 2, relief.depth / 2);
    else centre.subVectors(focus, camera.position).setY(0).multiplyScalar(0.45).add(focus);
    centre.applyMatrix4(TO_SUN_SPACE).divideScalar(texel).round().multiplyScalar(texel);
    centre.applyMatrix4(FROM_SUN_SPACE);
    this.sun.position.copy(centre).addScaledVector(SUN, 2 * reach);

    const { shadow } = this.sun;
    Object.assign(shadow.camera, { left: -reach, right: reach, bottom: -reach, top: reach });
    Object.assign(shadow.camera, { near: 0, far: 4 * reach });
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = texel;
    shadow.bias = -0.0003;
  }

  setShadows(hasShadows: boolean): void {
    this.sun.castShadow = hasShadows;
  }

  dispose(): void {
    this.sun.dispose();
  }
}
