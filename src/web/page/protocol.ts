// The messages between the game and the page. `../protocol.rs` documents each.

export interface Hello {
  bundled: { id: string; text: string }[];
  starter: string;
  levelBytes: number;
  smoothEdges: boolean;
}

export interface View {
  id: string;
  name: string;
  controller: string;
  isOnTitle: boolean;
  wantsTab: boolean;
  hasMenu: boolean;
  textsToCopy: [key: string, text: string][];
  fullScreen: boolean;
}

export interface Mark {
  line: number;
  column: number;
  length: number;
  text: string;
}

export interface Marks {
  errors: Mark[];
  warnings: Mark[];
}

export type Message =
  | { type: "renderer" }
  | ({ type: "hello" } & Hello)
  | { type: "font"; name: string }
  | { type: "read"; key: string }
  | { type: "write"; key: string; text: string | null }
  | { type: "ownLevels" }
  | { type: "level"; id: string }
  | { type: "requests" }
  | { type: "done"; outcome: unknown }
  | { type: "view"; view: View }
  | { type: "sounds"; rate: number; sounds: number[][] }
  | { type: "play"; sound: number; pitch: number; loudness: number }
  | { type: "volume"; volume: number }
  | { type: "failed"; cause: string };

export type PageRequest =
  | { type: "open"; id: string; controller?: string }
  | { type: "title"; controller: string }
  | { type: "name"; text: string }
  | { type: "edit"; id: string }
  | { type: "pause" }
  | { type: "check" }
  | { type: "decode"; bytes: number[] }
  | { type: "simulate"; script: string }
  | { type: "feet" };

/** What each request gives back. */
export interface Outcomes {
  open: null;
  title: null;
  name: string | null;
  edit: null;
  pause: null;
  check: Marks;
  decode: string | null;
  simulate: string;
  feet: [number, number, number];
}
