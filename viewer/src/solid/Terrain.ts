// The ground, as copies of one square patch: small ones near the eye and large ones far away.

import {
  Box3,
  DynamicDrawUsage,
  Float32BufferAttribute,
  Frustum,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  Mesh,
  ShaderMaterial,
  type Texture,
  UniformsLib,
  UniformsUtils,
} from "three";
import type { Moment } from "../scene/view";
import type { Shared } from "./glsl";
import { clamp } from "./grid";
import type { Relief } from "./Relief";
import type { Rig } from "./Rig";
import { TERRAIN_FRAGMENT, TERRAIN_VERTEX } from "./terrainShader";
import { Drape } from "./textures";

/** The squares along a patch's side. */
const SQUARES = 16;
const MAX_PATCHES = 2048;

/** A patch is split while its squares would be wider than this share of the window's height. */
const COARSEST_SQUARE = 1 / 90;

export class Terrain {
  readonly mesh: Mesh<InstancedBufferGeometry, ShaderMaterial>;
  private readonly placings = new InstancedBufferAttribute(new Float32Array(3 * MAX_PATCHES), 3);
  private readonly fields = new Drape();
  private readonly layer = new Drape();
  private readonly crowd = new Drape();

  constructor(
    private readonly relief: Relief,
    { uniforms, defines }: Shared,
    landColours: Texture,
  ) {
    const steepness = (relief.highest - relief.lowest) / relief.extent;
    const material = new ShaderMaterial({
      vertexShader: TERRAIN_VERTEX,
      fragmentShader: TERRAIN_FRAGMENT,
      defines,
      lights: true,
      fog: true,
      uniforms: {
        ...UniformsUtils.merge([UniformsLib.lights, UniformsLib.fog]),
        ...uniforms,
        landColours: { value: landColours },
        fields: this.fields.uniform,
        layer: this.layer.uniform,
        crowd: this.crowd.uniform,
        cell: { value: relief.ground.cell },
        seaLevel: { value: relief.ground.seaLevel },
        emphasis: { value: relief.setting === "board" ? 1 : clamp(0.085 / steepness, 1, 2.8) },
        isWireframe: { value: false },
      },
    });
    const geometry = patchGeometry().setAttribute("placing", this.placings.setUsage(DynamicDrawUsage));
    this.mesh = new Mesh(geometry, material);
    this.mesh.frustumCulled = false;
    this.mesh.receiveShadow = true;
    // After the figures, so that its costly pixels are not worked out behind them.
    this.mesh.renderOrder = 1;
  }

  update({ frame, layer, showsPlants, isWireframe }: Moment, rig: Rig): void {
    this.fields.show(showsPlants ? frame.fields : null);
    this.layer.show(layer);
    this.crowd.show(frame.crowd);
    this.mesh.material.uniforms.isWireframe.value = isWireframe;
    this.mesh.geometry.instanceCount = placePatches(this.relief, rig, this.placings.array as Float32Array);
    this.placings.needsUpdate = true;
  }

  dispose(): void {
    for (const part of [this.mesh.geometry, this.mesh.material, this.fields, this.layer, this.crowd])
      part.dispose();
  }
}

/** Writes the first column, first row and stride of each patch in sight, and returns how many there are. */
export function placePatches(relief: Relief, { camera, clip }: Rig, placings: Float32Array): number {
  const { columns, rows, stepX, stepZ } = relief;
  const isEndless = relief.setting === "island";
  const [frustum, box] = [new Frustum().setFromProjectionMatrix(clip), new Box3()];
  const coarsest = 2 * Math.tan((camera.fov * Math.PI) / 360) * COARSEST_SQUARE;
  const isLevel = relief.lowest === relief.highest;
  let count = 0;
  const visit = (column: number, row: number, stride: number): void => {
    const span = stride * SQUARES;
    const isOnMap = column < columns && row < rows && column + span >= 0 && row + span >= 0;
    box.min.set((column + 0.5) * stepX, relief.base, (row + 0.5) * stepZ);
    box.max.set(box.min.x + span * stepX, relief.highest, box.min.z + span * stepZ);
    if (!(isOnMap || isEndless) || !frustum.intersectsBox(box)) return;
    const allowed = coarsest * box.distanceToPoint(camera.position) * (isOnMap && !isLevel ? 1 : 8);
    if (stride > 1 && stride * stepX > allowed) {
      for (let part = 0; part < 4; part++) {
        visit(column + ((part & 1) * span) / 2, row + ((part >> 1) * span) / 2, stride / 2);
      }
    } else if (3 * count < placings.length) {
      placings.set([column, row, stride], 3 * count++);
    }
  };
  // Samples lie at the centres of cells, so the patches start one before the first to reach the map's edge.
  const reach = Math.max(columns, rows) + 2 + (isEndless ? (3 * camera.far) / stepX : 0);
  const stride = 2 ** Math.max(0, Math.ceil(Math.log2(reach / SQUARES)));
  for (let part = 0; part < 4; part++) {
    visit(-1 - (part & 1) * stride * SQUARES, -1 - (part >> 1) * stride * SQUARES, stride);
  }
  return count;
}

/** A grid of unit squares at y = 0, with a skirt that hangs to y = -1. */
function patchGeometry(): InstancedBufferGeometry {
  const [positions, outwards, indices]: number[][] = [[], [], []];
  const sheet = (rows: number, outward: number[], vertex: (along: number, row: number) => number[]): void => {
    const first = positions.length / 3;
    for (let row = 0; row <= rows; row++) {
      for (let along = 0; along <= SQUARES; along++) {
        positions.push(...vertex(along, row));
        outwards.push(...outward);
        const [here, below] = [
          first + row * (SQUARES + 1) + along,
          first + (row + 1) * (SQUARES + 1) + along,
        ];
        if (row < rows && along < SQUARES) indices.push(here, below, below + 1, here, below + 1, here + 1);
      }
    }
  };
  sheet(SQUARES, [0, 0], (along, row) => [along, 0, row]);
  sheet(1, [0, 1], (along, row) => [along, -row, SQUARES]);
  sheet(1, [0, -1], (along, row) => [SQUARES - along, -row, 0]);
  sheet(1, [1, 0], (along, row) => [SQUARES, -row, SQUARES - along]);
  sheet(1, [-1, 0], (along, row) => [0, -row, along]);
  const geometry = new InstancedBufferGeometry();
  geometry.setAttribute("position", new Float32BufferAttribute(positions, 3));
  geometry.setAttribute("outward", new Float32BufferAttribute(outwards, 2));
  return geometry.setIndex(indices);
}
