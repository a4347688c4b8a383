// Text that lasts. What the browser will not store is held until the page is closed.

/** Other pages of the same site share the storage. */
const PREFIX = "surefoot/";

/** What could not be written; null for what could not be removed. */
const unsaved = new Map<string, string | null>();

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

export function read(key: string): string | null {
  const held = unsaved.get(key);
  return held === undefined ? (localStore()?.getItem(PREFIX + key) ?? null) : held;
}

/** Stores `text`, or with null removes it. Returns the cause if that will not last. */
export function write(key: string, text: string | null): string | null {
  unsaved.set(key, text);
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

export function isSaved(key: string): boolean {
  return !unsaved.has(key);
}

export function keys(): string[] {
  const ours = Object.keys(localStore() ?? {}).filter((key) => key.startsWith(PREFIX));
  const all = new Set([...ours.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()]);
  return [...all].filter((key) => read(key) !== null);
}
