// Wraps local storage. If the browser refuses a write, the text stays in memory and the write is
// retried.

/** Other pages of the same site share the storage. */
const PREFIX = "surefoot/";

/** Milliseconds between two tries at storing what is held. */
const RETRY_TIME = 1000;

interface Unsaved {
  /** Null for a key that could not be removed. */
  text: string | null;
  /** What was stored at the time. If that changes, another tab has written something that must not be lost. */
  replaces: string | null;
}

const unsaved = new Map<string, Unsaved>();

function localStore(): Storage | undefined {
  try {
    return window.localStorage ?? undefined;
  } catch {
    return undefined;
  }
}

export function isForbidden(): boolean {
  return localStore() === undefined;
}

/** The last text that was written, even if it could not be stored. */
export function read(key: string): string | null {
  const held = unsaved.get(key);
  return held === undefined ? readStored(key) : held.text;
}

export function readStored(key: string): string | null {
  return localStore()?.getItem(PREFIX + key) ?? null;
}

/** Stores `text`, or with null removes it. Returns the cause if that will not last. */
export function write(key: string, text: string | null): string | null {
  unsaved.set(key, { text, replaces: readStored(key) });
  const store = localStore();
  if (!store) {
    return "this browser forbids storage here";
  }
  try {
    if (text === null) {
      store.removeItem(PREFIX + key);
    } else {
      store.setItem(PREFIX + key, text);
    }
  } catch {
    return "this browser's storage is full or forbidden";
  }
  unsaved.delete(key);
  return null;
}

/** Keeps trying to store what is held, and once more as the page closes. Calls `onStored` after any success. */
export function keepRetrying(onStored: () => void): void {
  const retry = () => {
    const before = unsaved.size;
    for (const [key, { text, replaces }] of [...unsaved]) {
      if (readStored(key) === replaces) {
        write(key, text);
      }
    }
    if (unsaved.size < before) {
      onStored();
    }
  };
  setInterval(retry, RETRY_TIME);
  window.addEventListener("beforeunload", retry);
  window.addEventListener("pagehide", retry);
}

export function isSaved(key: string): boolean {
  return !unsaved.has(key);
}

export function keys(): string[] {
  const ours = Object.keys(localStore() ?? {}).filter((key) => key.startsWith(PREFIX));
  const all = new Set([...ours.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()]);
  return [...all].filter((key) => read(key) !== null);
}
