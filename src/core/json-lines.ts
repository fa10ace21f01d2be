/** Frames between our own processes: a line of JSON each. A last line that was cut off is dropped. */
export async function* jsonLines<Frame>(stream: ReadableStream<Uint8Array>): AsyncGenerator<Frame> {
  let rest = "";
  for await (const chunk of stream.pipeThrough(new TextDecoderStream())) {
    const lines = chunk.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    for (const line of lines) yield JSON.parse(line) as Frame;
  }
}
