/** Makes a stream of server-sent events from a response's lines. Each line gives any number of events. */
export function eventsFromLines(response: Response, read: (line: string) => unknown[]): Response {
  let partial = "";
  const emit = (lines: string[], output: TransformStreamDefaultController<string>): void => {
    const events = lines.filter((line) => line.trim() !== "").flatMap((line) => read(line.trim()));
    for (const event of events) output.enqueue(asEvent(event));
  };
  const translation = new TransformStream<string, string>({
    transform(text, output) {
      const lines = (partial + text).split("\n");
      partial = lines.pop() ?? "";
      emit(lines, output);
    },
    flush: (output) => emit([partial], output),
  });
  const body = response.body
    ?.pipeThrough(new TextDecoderStream())
    .pipeThrough(translation)
    .pipeThrough(new TextEncoderStream());
  return new Response(body, { headers: EVENT_STREAM });
}

export function singleEvent(event: unknown): Response {
  return new Response(asEvent(event), { headers: EVENT_STREAM });
}

const EVENT_STREAM = { "content-type": "text/event-stream" };

function asEvent(event: unknown): string {
  return `data: ${JSON.stringify(event)}\n\n`;
}

/** The body that the AI SDK hands to `fetch`, which is always JSON text. */
export function requestJson(init: RequestInit | undefined): unknown {
  return typeof init?.body === "string" ? JSON.parse(init.body) : undefined;
}
