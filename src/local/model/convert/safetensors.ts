import { existsSync } from "node:fs";
import { open, readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { z } from "zod";
import { unusableModel } from "../faults.ts";

export const WEIGHTS_INDEX = "model.safetensors.index.json";

const TensorHeader = z.object({
  dtype: z.enum(["BF16", "F16", "F32"]),
  shape: z.array(z.number()),
  data_offsets: z.tuple([z.number(), z.number()]),
});

export interface StoredTensor extends Pick<z.infer<typeof TensorHeader>, "dtype" | "shape"> {
  name: string;
  path: string;
  /** Where its data starts in the file. */
  offset: number;
}

/** The names of the files that hold a model's weights: one, or those that its index lists. */
export async function weightFiles(folder: string): Promise<string[]> {
  const path = join(folder, WEIGHTS_INDEX);
  if (!existsSync(path)) return ["model.safetensors"];
  const Index = z.object({ weight_map: z.record(z.string(), z.string()) });
  const index = Index.parse(JSON.parse(await readFile(path, "utf8")));
  return [...new Set(Object.values(index.weight_map).map((file) => basename(file)))];
}

export async function listTensors(path: string): Promise<StoredTensor[]> {
  const length = Number((await readBytes(path, 0, 8)).readBigUInt64LE());
  if (length > 100_000_000) throw unusableModel(`${path} is not a safetensors file.`);
  const header = z.looseObject({}).parse(JSON.parse((await readBytes(path, 8, length)).toString()));
  delete header.__metadata__;
  return Object.entries(header).map(([name, value]) => {
    const entry = TensorHeader.safeParse(value).data;
    if (!entry)
      throw unusableModel(`The tensor ${name} does not hold plain floating-point numbers.`);
    const { dtype, shape, data_offsets } = entry;
    return { name, path, dtype, shape, offset: 8 + length + data_offsets[0] };
  });
}

export async function readValues(
  { path, offset, dtype }: StoredTensor,
  start: number,
  count: number,
): Promise<Float32Array> {
  const width = dtype === "F32" ? 4 : 2;
  const { buffer } = await readBytes(path, offset + start * width, count * width);
  if (dtype === "F32") return new Float32Array(buffer);
  if (dtype === "F16") return new Float32Array(new Float16Array(buffer));
  // A bf16 is the top half of an f32.
  const words = new Uint32Array(new Uint16Array(buffer));
  for (let index = 0; index < count; index++) words[index] = (words[index] ?? 0) << 16;
  return new Float32Array(words.buffer);
}

async function readBytes(path: string, position: number, length: number): Promise<Buffer> {
  await using file = await open(path);
  const { buffer, bytesRead } = await file.read(Buffer.alloc(length), 0, length, position);
  if (bytesRead < length) throw unusableModel(`${path} is cut short.`);
  return buffer;
}
