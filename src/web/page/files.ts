// Opens a level from a file, and downloads one as a file.

import * as game from "./game";

/** The text of a level file in any encoding that the desktop game reads. Throws what is wrong with any other file. */
export async function readLevel(file: File, maxBytes: number): Promise<string> {
  if (/\.(glb|gltf|obj|map)$/i.test(file.name)) {
    throw new Error("it is a mesh, and meshes need the desktop game");
  }
  if (file.size > maxBytes) {
    throw new Error(`it is over the limit of ${maxBytes / 2 ** 20} MB`);
  }
  const bytes = Array.from(new Uint8Array(await file.arrayBuffer()));
  const text = await game.run({ type: "decode", bytes });
  if (text === null) {
    throw new Error("it is not a text file");
  }
  return text;
}

/** Offers `text` as a download, named for the level's `title`. */
export function saveLevel(title: string, text: string): void {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["level"];
  const link = document.createElement("a");
  link.download = `${words.slice(0, 8).join("-")}.toml`;
  link.href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
  link.click();
  URL.revokeObjectURL(link.href);
}
