/** A metadata value with its GGUF type. */
export type GgufValue =
  | { u32: number }
  | { f32: number }
  | { bool: boolean }
  | { text: string }
  | { texts: string[] }
  | { i32s: number[] };

export interface GgufTensor {
  name: string;
  /** Rows first, as safetensors has it. */
  shape: number[];
  typeId: number;
  bytes: number;
}

const ALIGNMENT = 32;
const TYPE = { u32: 4, i32: 5, f32: 6, bool: 7, text: 8, array: 9 };

/** All of a version 3 file that comes before the tensors' data. */
export function ggufHeader(metadata: Record<string, GgufValue>, tensors: GgufTensor[]): Buffer {
  const entries = Object.entries(metadata);
  const parts = [Buffer.from("GGUF"), u32(3), u64(tensors.length), u64(entries.length)];
  for (const [key, value] of entries) parts.push(text(key), typed(value));
  let offset = 0;
  for (const { name, shape, typeId, bytes } of tensors) {
    parts.push(text(name), u32(shape.length), ...shape.toReversed().map(u64));
    parts.push(u32(typeId), u64(offset));
    offset += bytes + paddingAfter(bytes).length;
  }
  const header = Buffer.concat(parts);
  return Buffer.concat([header, paddingAfter(header.length)]);
}

export function paddingAfter(bytes: number): Buffer {
  return Buffer.alloc((ALIGNMENT - (bytes % ALIGNMENT)) % ALIGNMENT);
}

function typed(value: GgufValue): Buffer {
  if ("u32" in value) return Buffer.concat([u32(TYPE.u32), u32(value.u32)]);
  if ("f32" in value) return Buffer.concat([u32(TYPE.f32), bytesOf(Float32Array.of(value.f32))]);
  if ("bool" in value) return Buffer.concat([u32(TYPE.bool), Buffer.of(Number(value.bool))]);
  if ("text" in value) return Buffer.concat([u32(TYPE.text), text(value.text)]);
  if ("texts" in value) return array(TYPE.text, value.texts.map(text));
  return array(TYPE.i32, value.i32s.map(u32));
}

function array(type: number, items: Buffer[]): Buffer {
  return Buffer.concat([u32(TYPE.array), u32(type), u64(items.length), Buffer.concat(items)]);
}

function text(value: string): Buffer {
  const bytes = Buffer.from(value);
  return Buffer.concat([u64(bytes.length), bytes]);
}

function u32(value: number): Buffer {
  return bytesOf(Uint32Array.of(value));
}

function u64(value: number): Buffer {
  return bytesOf(BigUint64Array.of(BigInt(value)));
}

function bytesOf(numbers: ArrayBufferView): Buffer {
  return Buffer.from(numbers.buffer);
}
