// Encodes a level for a URL: UTF-8, compressed with zlib, in base64url. zlib's checksum detects a
// damaged link.

export async function pack(text: string): Promise<string> {
  const compressed = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(compressed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Throws an error that finishes the sentence "This link…". It stops unpacking as soon as that passes `maxBytes`. */
export async function unpack(word: string, maxBytes: number): Promise<string> {
  let length = 0;
  const limiter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, onward) {
      length += chunk.length;
      if (length > maxBytes) {
        throw new RangeError();
      }
      onward.enqueue(chunk);
    },
  });
  try {
    const binary = atob(word.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(binary, (letter) => letter.charCodeAt(0));
    const unpacked = inSlices(bytes).pipeThrough(new DecompressionStream("deflate")).pipeThrough(limiter);
    return new TextDecoder("utf-8", { fatal: true }).decode(await new Response(unpacked).arrayBuffer());
  } catch {
    if (length > maxBytes) {
      throw new Error(`holds a level that is over the limit of ${maxBytes / 2 ** 20} MB`);
    }
    throw new Error("is damaged; some of it may have been cut off on the way");
  }
}

/** A browser unpacks all of one slice before it hands any on, and a byte can stand for a thousand. */
function inSlices(bytes: Uint8Array<ArrayBuffer>): ReadableStream<BufferSource> {
  const slice = 2048;
  let next = 0;
  return new ReadableStream({
    pull(onward) {
      if (next >= bytes.length) {
        return onward.close();
      }
      onward.enqueue(bytes.subarray(next, next + slice));
      next += slice;
    },
  });
}
