// Loads the wasm module, and provides the functions that it imports.

import type { Message, Outcomes, PageRequest } from "./protocol";

const FONTS = ["regular", "bold", "fixed"];
/** The files of the same build are beside it. */
const SCRIPT = (document.currentScript as HTMLScriptElement).src;

/** The messages that are not about the bridge itself. */
export type PageMessage = Exclude<Message, { type: "font" | "requests" | "done" }>;

const fonts = new Map<string, Uint8Array>();
const requests: PageRequest[] = [];
/** One for each request without an outcome, the oldest first. */
const waiting: ((outcome: unknown) => void)[] = [];

/** Has the game do something before its next frame. */
export function run<E extends PageRequest>(request: E): Promise<Outcomes[E["type"]]> {
  requests.push(request);
  return new Promise((resolve) => waiting.push(resolve as (outcome: unknown) => void));
}

/** Downloads and starts the game. `answer` gets its messages, and `progress` the share that has arrived. */
export async function start(answer: (message: PageMessage) => unknown, progress: (share: number) => void) {
  let arrived = 0;
  const count = (bytes: number) => {
    arrived += bytes;
    progress(arrived / DOWNLOAD_BYTES);
  };
  const fetchFont = async (name: string) => {
    fonts.set(name, await download(`${name}.ttf`, count));
  };
  const [program] = await Promise.all([download("game.wasm", count), ...FONTS.map(fetchFont)]);

  lendBridge(answer);
  const { instance } = await WebAssembly.instantiate(program, importObject);
  wasm_exports = instance.exports as unknown as GameExports;
  wasm_memory = wasm_exports.memory;
  wasm_exports.main();
}

async function download(name: string, count: (bytes: number) => void): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(new URL(name, SCRIPT));
  if (!response.ok || !response.body) {
    throw new Error(`the server answered ${response.status} for ${name}`);
  }
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, onward) {
      count(chunk.length);
      onward.enqueue(chunk);
    },
  });
  return new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
}

function lendBridge(answer: (message: PageMessage) => unknown): void {
  const reply = (message: Message): Uint8Array => {
    switch (message.type) {
      case "font":
        return fonts.get(message.name) ?? new Uint8Array();
      case "requests":
        return asJson(requests.splice(0));
      case "done":
        waiting.shift()?.(message.outcome);
        return asJson(null);
      default:
        return asJson(safely(() => answer(message)));
    }
  };
  // An address past 2 GB arrives as a negative number.
  const memoryAt = (address: number, length: number) => new Uint8Array(wasm_memory.buffer, address >>> 0, length);
  let pending: Uint8Array = new Uint8Array();
  importObject.env.page_ask = (address, length) => {
    pending = reply(JSON.parse(new TextDecoder().decode(memoryAt(address, length))));
    return pending.length;
  };
  importObject.env.page_answer = (address) => memoryAt(address, pending.length).set(pending);
}

/** An error that was thrown through the game would leave it halfway through a frame for good. */
function safely(answer: () => unknown): unknown {
  try {
    return answer();
  } catch (error) {
    reportError(error);
    return null;
  }
}

/** Half of a surrogate pair, which pasted text can hold, is not JSON to the game. */
function asJson(value: unknown): Uint8Array {
  const mended = (_: string, item: unknown) => (typeof item === "string" ? item.replace(/\p{Cs}/gu, "\ufffd") : item);
  return new TextEncoder().encode(JSON.stringify(value ?? null, mended));
}
