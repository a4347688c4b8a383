// Types for the globals that miniquad's gl.js defines, and for the constants that the build
// defines.

interface GameExports {
  memory: WebAssembly.Memory;
  main(): void;
  focus(hasFocus: boolean): void;
  key_up(code: number, modifiers: number): void;
  resize(width: number, height: number): void;
}

declare var wasm_exports: GameExports;
declare var wasm_memory: WebAssembly.Memory;
declare var importObject: { env: Record<string, (...numbers: number[]) => unknown> };
declare var into_sapp_keycode: (code: string) => number;
declare var GL: { textures: (WebGLTexture | null)[] };
declare function resize(canvas: HTMLCanvasElement, onResize: GameExports["resize"]): void;

/** Of the game and its fonts together, before any compression. */
declare const DOWNLOAD_BYTES: number;
