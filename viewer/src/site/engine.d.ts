// `crates/wasm`, as wasm-bindgen presents it. The site's build says where that is.
declare module "ecotone-engine" {
  export default function load(): Promise<unknown>;

  export class Host {
    constructor(chance: bigint);
    exchange(packet: Uint8Array): Uint8Array<ArrayBuffer>;
    advance(): number | undefined;
  }
}
