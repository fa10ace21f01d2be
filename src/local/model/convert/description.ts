import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { unusableModel } from "../faults.ts";
import type { GgufValue } from "./gguf.ts";

export const DESCRIPTION_FILES = ["config.json", "tokenizer.json", "tokenizer_config.json"];

const Config = z.object({
  model_type: z.literal("llama"),
  rope_scaling: z.null().optional(),
  vocab_size: z.number(),
  hidden_size: z.number(),
  intermediate_size: z.number(),
  num_hidden_layers: z.number(),
  num_attention_heads: z.number(),
  num_key_value_heads: z.number(),
  max_position_embeddings: z.number(),
  rms_norm_eps: z.number(),
  rope_theta: z.number(),
  bos_token_id: z.number(),
  eos_token_id: z.number(),
});

const Tokenizer = z.object({
  // llama.cpp knows each way of splitting text by a name, and this shape is the one it calls `smollm`.
  pre_tokenizer: z.object({
    pretokenizers: z.tuple([
      z.object({ type: z.literal("Digits") }),
      z.object({ type: z.literal("ByteLevel") }),
    ]),
  }),
  added_tokens: z.array(z.object({ id: z.number(), content: z.string() })),
  model: z.object({
    vocab: z.custom<Record<string, number>>((vocab) => typeof vocab === "object"),
    merges: z.array(z.union([z.string(), z.array(z.string()).transform((pair) => pair.join(" "))])),
  }),
});

const TOKEN_TYPE = { normal: 1, control: 3 };

export interface Description {
  headSize: number;
  metadata: Record<string, GgufValue>;
}

/** What GGUF says of a model, from the files beside its weights. Refuses a kind that it cannot convert. */
export async function readDescription(folder: string): Promise<Description> {
  const config = await read(folder, "config.json", Config);
  const tokenizer = await read(folder, "tokenizer.json", Tokenizer);
  const chat = await read(folder, "tokenizer_config.json", z.object({ chat_template: z.string() }));

  const tokens = Array.from({ length: config.vocab_size }, (_, id) => `[PAD${id}]`);
  const types = tokens.map(() => TOKEN_TYPE.normal);
  for (const [text, id] of Object.entries(tokenizer.model.vocab)) tokens[id] = text;
  for (const { id, content } of tokenizer.added_tokens) {
    tokens[id] = content;
    types[id] = TOKEN_TYPE.control;
  }
  const headSize = config.hidden_size / config.num_attention_heads;
  const metadata = {
    "general.architecture": { text: "llama" },
    "llama.vocab_size": { u32: config.vocab_size },
    "llama.context_length": { u32: config.max_position_embeddings },
    "llama.embedding_length": { u32: config.hidden_size },
    "llama.feed_forward_length": { u32: config.intermediate_size },
    "llama.block_count": { u32: config.num_hidden_layers },
    "llama.attention.head_count": { u32: config.num_attention_heads },
    "llama.attention.head_count_kv": { u32: config.num_key_value_heads },
    "llama.attention.layer_norm_rms_epsilon": { f32: config.rms_norm_eps },
    "llama.rope.dimension_count": { u32: headSize },
    "llama.rope.freq_base": { f32: config.rope_theta },
    "tokenizer.ggml.model": { text: "gpt2" },
    "tokenizer.ggml.pre": { text: "smollm" },
    "tokenizer.ggml.tokens": { texts: tokens },
    "tokenizer.ggml.token_type": { i32s: types },
    "tokenizer.ggml.merges": { texts: tokenizer.model.merges },
    "tokenizer.ggml.bos_token_id": { u32: config.bos_token_id },
    "tokenizer.ggml.eos_token_id": { u32: config.eos_token_id },
    "tokenizer.ggml.add_bos_token": { bool: false },
    "tokenizer.chat_template": { text: chat.chat_template },
  };
  return { headSize, metadata };
}

async function read<Value>(folder: string, file: string, schema: z.ZodType<Value>): Promise<Value> {
  try {
    return schema.parse(JSON.parse(await readFile(join(folder, file), "utf8")));
  } catch {
    throw unusableModel(
      `The model has no GGUF file, and its ${file} is missing or is not that of a SmolLM2 chat model, the only kind that can be converted.`,
    );
  }
}
