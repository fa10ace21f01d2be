/** One of ggml's ways to store numbers, in blocks of `BLOCK`. */
export interface Encoding {
  typeId: number;
  blockBytes: number;
  encode(values: Float32Array): Uint8Array;
}

export const BLOCK = 32;

export const F32: Encoding = {
  typeId: 0,
  blockBytes: BLOCK * 4,
  encode: (values) => new Uint8Array(values.buffer, values.byteOffset, values.byteLength),
};

/** A half-precision scale, then a signed byte for each number. */
export const Q8_0: Encoding = {
  typeId: 8,
  blockBytes: 2 + BLOCK,
  encode(values) {
    const output = new DataView(new ArrayBuffer((values.length / BLOCK) * this.blockBytes));
    for (let start = 0, at = 0; start < values.length; start += BLOCK, at += this.blockBytes) {
      const scale = Math.abs(extreme(values, start)) / 127;
      const inverse = scale === 0 ? 0 : 1 / scale;
      output.setFloat16(at, scale, true);
      for (let index = 0; index < BLOCK; index++) {
        output.setInt8(at + 2 + index, Math.round((values[start + index] ?? 0) * inverse));
      }
    }
    return new Uint8Array(output.buffer);
  },
};

/** A half-precision scale, then bytes with the block's first half in their low four bits, offset by 8. */
export const Q4_0: Encoding = {
  typeId: 2,
  blockBytes: 2 + BLOCK / 2,
  encode(values) {
    const output = new DataView(new ArrayBuffer((values.length / BLOCK) * this.blockBytes));
    for (let start = 0, at = 0; start < values.length; start += BLOCK, at += this.blockBytes) {
      const scale = extreme(values, start) / -8;
      const inverse = scale === 0 ? 0 : 1 / scale;
      output.setFloat16(at, scale, true);
      for (let index = 0; index < BLOCK / 2; index++) {
        const low = nibble((values[start + index] ?? 0) * inverse);
        const high = nibble((values[start + index + BLOCK / 2] ?? 0) * inverse);
        output.setUint8(at + 2 + index, low | (high << 4));
      }
    }
    return new Uint8Array(output.buffer);
  },
};

function nibble(scaled: number): number {
  return Math.min(15, (scaled + 8.5) | 0);
}

/** The block's number of greatest size, with its sign. */
function extreme(values: Float32Array, start: number): number {
  let found = 0;
  for (let index = start; index < start + BLOCK; index++) {
    const value = values[index] ?? 0;
    if (Math.abs(value) > Math.abs(found)) found = value;
  }
  return found;
}
