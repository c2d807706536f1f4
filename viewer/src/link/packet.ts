// The wire format: the length of a JSON text as a little-endian u32, the text, and a binary payload.

const ARRAYS = { u8: Uint8Array, u16: Uint16Array, u32: Uint32Array, f32: Float32Array };

type Column = { $column: keyof typeof ARRAYS; at: number; length: number };

export function encode(message: unknown, payload: Uint8Array = new Uint8Array()): Uint8Array<ArrayBuffer> {
  const text = new TextEncoder().encode(JSON.stringify(message));
  const packet = new Uint8Array(4 + text.length + payload.length);
  new DataView(packet.buffer).setUint32(0, text.length, true);
  packet.set(text, 4);
  packet.set(payload, 4 + text.length);
  return packet;
}

/** Reads a message. Its columns become typed arrays over the packet's own memory. */
export function decode(packet: ArrayBuffer): unknown {
  const start = 4 + new DataView(packet).getUint32(0, true);
  const text = new TextDecoder().decode(new Uint8Array(packet, 4, start - 4));
  return JSON.parse(text, (_key: string, value: unknown) =>
    isColumn(value, packet.byteLength - start)
      ? new ARRAYS[value.$column](packet, start + value.at, value.length)
      : value,
  );
}

/** A scenario's own tables travel as JSON too, so a key alone proves nothing. */
function isColumn(value: unknown, payloadBytes: number): value is Column {
  if (typeof value !== "object" || value === null || !("$column" in value)) return false;
  const { $column, at, length } = value as Column;
  return (
    Object.hasOwn(ARRAYS, $column) && at % 4 === 0 && at >= 0 && length >= 0 && at + length <= payloadBytes
  );
}
