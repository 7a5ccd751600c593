// Draws a map and a sketch through a lens.

/** @import { Lens, Vec } from "./types.js" */
/** @import { Scenery } from "./scenery.js" */
/** @import { Sketch, Solids, Strokes } from "./sketch.js" */

import { fail } from "../shared/notice.js";
import { Mesh, Program, spun } from "./gl.js";
import { distance, projection, zoomOf } from "./maths.js";
import { SOURCES } from "./shaders.js";
import { MAX_LIGHTS } from "./sketch.js";

const FOG = 1 / 1500;
const THROUGH_WALLS = 0.22;
const SLOW_FRAME_MS = 45;
const MIN_SHARPNESS = 0.5;
const QUAD = new Float32Array([-1, -1, 1, -1, -1, 1, 1, 1]);

export class NoWebGL extends Error {}

export class Renderer {
  #sharpness = 1;
  #frameMs = 0;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Scenery} scenery
   */
  constructor(canvas, scenery) {
    // Without a graphics card, smoothing the edges would take most of the time.
    const gl =
      canvas.getContext("webgl2", {
        alpha: false,
        powerPreference: "high-performance",
        failIfMajorPerformanceCaveat: true,
      }) ?? canvas.getContext("webgl2", { alpha: false, antialias: false });
    if (!gl) throw new NoWebGL();
    canvas.addEventListener("webglcontextlost", () =>
      fail("The browser has taken WebGL away", "Its graphics driver was reset or ran out of memory. Reload to go on."),
    );
    this.gl = gl;
    this.canvas = canvas;
    this.bounds = scenery.bounds;
    this.mapProgram = new Program(gl, SOURCES.map);
    this.solidProgram = new Program(gl, SOURCES.solid);
    this.lineProgram = new Program(gl, SOURCES.line);
    this.discProgram = new Program(gl, SOURCES.disc);
    this.parts = scenery.parts.map(({ kind, owner, cells }) => ({
      model: owner,
      isLiquid: kind === "liquids",
      mesh: new Mesh(gl, kind === "outlines" ? gl.LINES : gl.TRIANGLES, cells, [3, 3, 1]),
    }));
    const solid = (/** @type {Float32Array} */ corners) => new Mesh(gl, gl.TRIANGLES, corners, [3, 3], [3, 3, 3, 3, 4]);
    this.box = solid(
      spun(4, 0.5, [
        [-1, 0],
        [-1, Math.SQRT2],
        [1, Math.SQRT2],
        [1, 0],
      ]),
    );
    this.tube = solid(
      spun(8, 0.5, [
        [-1, 0],
        [-1, 1],
        [1, 1],
        [1, 0],
      ]),
    );
    this.gem = solid(
      spun(4, 0, [
        [-1, 0],
        [0, 1],
        [1, 0],
      ]),
    );
    this.line = new Mesh(gl, gl.TRIANGLE_STRIP, QUAD, [2], [3, 3, 4, 2]);
    this.disc = new Mesh(gl, gl.TRIANGLE_STRIP, QUAD, [2], [3, 4, 2]);
    gl.enable(gl.DEPTH_TEST);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.clearColor(0.047, 0.059, 0.078, 1);
  }

  /**
   * A moving picture gets fewer pixels if frames come slowly. A still one, with no `elapsedMs`, gets all.
   * @param {number} [elapsedMs] Since the last frame.
   */
  keepUp(elapsedMs) {
    this.#frameMs = elapsedMs === undefined ? 0 : this.#frameMs + 0.1 * (Math.min(elapsedMs, 120) - this.#frameMs);
    if (elapsedMs === undefined) this.#sharpness = 1;
    if (this.#frameMs > SLOW_FRAME_MS)
      [this.#sharpness, this.#frameMs] = [Math.max(this.#sharpness * 0.8, MIN_SHARPNESS), 0];
  }

  /** @type {(lens: Lens, sketch: Sketch, timeMs: number) => void} */
  draw(lens, sketch, timeMs) {
    const { gl } = this;
    this.#begin(lens, timeMs);
    gl.enable(gl.CULL_FACE);
    this.#drawMap(lens, sketch, false);
    this.#drawSolids(sketch.solids);

    gl.disable(gl.CULL_FACE);
    gl.depthMask(false);
    this.#drawMap(lens, sketch, true);
    this.#drawStrokes(sketch.effects, 1);
    if (lens.isOutside && this.parts.length) {
      gl.depthFunc(gl.GREATER);
      this.#drawStrokes(sketch.marks, THROUGH_WALLS);
      gl.depthFunc(gl.LEQUAL);
    }
    this.#drawStrokes(sketch.marks, 1);

    gl.depthMask(true);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    this.#drawSolids(sketch.held);
  }

  /** @type {(lens: Lens, timeMs: number) => void} */
  #begin(lens, timeMs) {
    const { gl, canvas } = this;
    const [width, height] = [Math.max(canvas.clientWidth, 1), Math.max(canvas.clientHeight, 1)];
    const [wide, high] = [width, height].map((size) =>
      Math.ceil(size * Math.min(devicePixelRatio, 2) * this.#sharpness),
    );
    if (canvas.width !== wide || canvas.height !== high) [canvas.width, canvas.height] = [wide, high];
    gl.viewport(0, 0, wide, high);
    gl.depthFunc(gl.LEQUAL);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    const matrix = projection(lens, width / height).toFloat32Array();
    for (const program of [this.mapProgram, this.solidProgram, this.lineProgram, this.discProgram]) {
      gl.useProgram(program.handle);
      gl.uniformMatrix4fv(program.at("projection"), false, matrix);
      gl.uniform3fv(program.at("eye"), lens.eye);
      gl.uniform3f(program.at("picture"), width, height, zoomOf(lens));
      gl.uniform1f(program.at("ceiling"), lens.ceiling ?? 1e9);
      gl.uniform1f(program.at("fog"), lens.isOutside ? 0 : FOG);
      gl.uniform1f(program.at("seconds"), timeMs / 1000);
    }
  }

  /** @type {(lens: Lens, sketch: Sketch, showsLiquid: boolean) => void} */
  #drawMap(lens, sketch, showsLiquid) {
    const { gl, mapProgram: program, bounds } = this;
    const away = (/** @type {{ at: Vec }} */ light) => distance(light.at, lens.eye);
    const lights = sketch.lights.toSorted((a, b) => away(a) - away(b)).slice(0, MAX_LIGHTS);
    gl.useProgram(program.handle);
    gl.uniform1f(program.at("brightness"), sketch.brightness);
    gl.uniform2f(program.at("heights"), bounds.min[2], bounds.min[2] + 0.75 * (bounds.max[2] - bounds.min[2]));
    gl.uniform1i(program.at("lightCount"), lights.length);
    if (lights.length) {
      gl.uniform4fv(
        program.at("lightPlaces"),
        lights.flatMap((light) => [...light.at, light.radius]),
      );
      gl.uniform3fv(
        program.at("lightColours"),
        lights.flatMap((light) => light.colour),
      );
    }
    for (const { model, mesh } of this.parts.filter(({ isLiquid }) => isLiquid === showsLiquid)) {
      gl.uniform1i(program.at("isMover"), Number(model > 0));
      gl.uniform3fv(program.at("offset"), sketch.offsets.get(model) ?? [0, 0, 0]);
      mesh.draw();
    }
  }

  /** @param {Solids} solids */
  #drawSolids({ shapes }) {
    this.gl.useProgram(this.solidProgram.handle);
    this.box.drawCopies(shapes.box);
    this.tube.drawCopies(shapes.tube);
    this.gem.drawCopies(shapes.gem);
  }

  /** @type {(strokes: Strokes, fade: number) => void} */
  #drawStrokes({ lines, discs }, fade) {
    const { gl } = this;
    gl.useProgram(this.discProgram.handle);
    gl.uniform1f(this.discProgram.at("fade"), fade);
    this.disc.drawCopies(discs);
    gl.useProgram(this.lineProgram.handle);
    gl.uniform1f(this.lineProgram.at("fade"), fade);
    this.line.drawCopies(lines);
  }
}
