// Sets up WebGL and the canvas, and works around their differences from desktop OpenGL.

import { canvas, halt, mention } from "./dom";

/** What the game needs beyond WebGL 1 itself. WebGL 2 would put everything in shadow. */
const EXTENSIONS = [
  "OES_element_index_uint",
  "OES_vertex_array_object",
  "OES_standard_derivatives",
  "ANGLE_instanced_arrays",
];

/** Asks a WebGL context of its own, since the canvas's cannot be made before the settings are known. */
function askWebGl<T>(question: (gl: WebGLRenderingContext) => T): T | undefined {
  const gl = document.createElement("canvas").getContext("webgl");
  if (!gl) {
    return undefined;
  }
  const answer = question(gl);
  gl.getExtension("WEBGL_lose_context")?.loseContext();
  return answer;
}

export function hasWebGl(): boolean {
  return askWebGl((gl) => EXTENSIONS.every((name) => gl.getExtension(name))) ?? false;
}

/** Such as "ANGLE (Apple, Apple M2, OpenGL 4.1)". Only the extension tells it in Chromium and Safari. */
export function rendererName(): string {
  const name = askWebGl((gl) => {
    const details = gl.getExtension("WEBGL_debug_renderer_info");
    return gl.getParameter(details?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  });
  return name ?? "";
}

/** Changes what miniquad lends the game. It must come before the game is loaded. */
export function adaptImports(): void {
  const { DEPTH_COMPONENT, FLOAT, UNSIGNED_INT } = WebGLRenderingContext;
  const makeTexture = importObject.env.glTexImage2D;
  importObject.env.glTexImage2D = (target, level, stored, width, height, border, format, type, pixels) => {
    const allowed = format === DEPTH_COMPONENT && type === FLOAT ? UNSIGNED_INT : type;
    return makeTexture(target, level, stored, width, height, border, format, allowed, pixels);
  };
  // miniquad puts up an alert where there are no depth textures, which the game does without.
  const start = importObject.env.init_webgl;
  importObject.env.init_webgl = (version) => {
    const alert = window.alert;
    window.alert = () => {};
    start(version);
    window.alert = alert;
  };
  // miniquad's own clock is the date, which can jump.
  importObject.env.now = () => performance.now() / 1000;
}

/** Makes the context that miniquad is about to ask for, and returns whether it has depth textures. */
export function prepareCanvas(smoothEdges: boolean): boolean {
  // Without alpha, the page cannot show through the game's panels.
  const gl = canvas.getContext("webgl", { alpha: false, antialias: smoothEdges });
  for (const name of EXTENSIONS) {
    gl?.getExtension(name);
  }
  canvas.addEventListener("webglcontextlost", () => {
    halt("The browser has taken the graphics away from the game. Reload the page to go on.");
  });
  new ResizeObserver(() => resize(canvas, wasm_exports.resize)).observe(canvas);
  const hasDepthTextures = Boolean(gl?.getExtension("WEBGL_depth_texture"));
  if (!hasDepthTextures) {
    mention("This browser has no depth textures, so shadows and detail stay at Low.");
  }
  return hasDepthTextures;
}
