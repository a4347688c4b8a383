// The levels that were opened from links. They last until the tab is closed, and are not in local
// storage.

const KEY = "surefoot/links";

interface Link {
  packed: string;
  text: string;
}

const links = recall();

function recall(): Link[] {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "[]");
  } catch {
    return [];
  }
}

export function ids(): string[] {
  return links.map((_, index) => `link-${index + 1}`);
}

export function find(id: string): Link | undefined {
  return links[ids().indexOf(id)];
}

/** Returns its id. */
export function add(link: Link): string {
  if (!links.some((known) => known.text === link.text)) {
    links.push(link);
  }
  try {
    sessionStorage.setItem(KEY, JSON.stringify(links));
  } catch {
    // Its address is still in the history.
  }
  return ids()[links.findIndex((known) => known.text === link.text)];
}
