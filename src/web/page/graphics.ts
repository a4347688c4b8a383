// WebGL and the canvas, and where they differ from the desktop that miniquad was written for.

import { canvas, halt, mention } from "./dom";

/** What the game needs beyond WebGL 1 itself. WebGL 2 would put everything in shadow. */
const EXTENSIONS = [
  "OES_element_index_uint",
  "OES_vertex_array_object",
  "OES_standard_derivatives",
  "ANGLE_instanced_arrays",
];

export function hasWebGl(): boolean {
  const gl = document.createElement("canvas").getContext("webgl");
  const isEnough = EXTENSIONS.every((name) => gl?.getExtension(name));
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  return isEnough;
}

/** Changes what miniquad lends the game. It must come before the game is loaded. */
export function adaptImports(): void {
  const { DEPTH_COMPONENT, FLOAT, UNSIGNED_INT } = WebGLRenderingContext;
  const makeTexture = importObject.env.glTexImage2D;
  importObject.env.glTexImage2D = (target, level, stored, width, height, border, format, type, pixels) => {
    const allowed = format === DEPTH_COMPONENT && type === FLOAT ? UNSIGNED_INT : type;
    return makeTexture(target, level, stored, width, height, border, format, allowed, pixels);
  };
  // When the font's texture grows, miniquad puts back the binding of the old one, which it has just deleted.
  const bindTexture = importObject.env.glBindTexture;
  importObject.env.glBindTexture = (target, texture) => bindTexture(target, GL.textures[texture] ? texture : 0);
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
