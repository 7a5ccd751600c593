// WebGL's plumbing: programs, and meshes that are drawn once or many times.

/** @import { Vec } from "./types.js" */

import { cross, scale, subtract } from "./maths.js";

export class Program {
  /** @type {Map<string, WebGLUniformLocation | null>} */
  #uniforms = new Map();

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {[string, string]} sources
   */
  constructor(gl, sources) {
    this.gl = gl;
    this.handle = gl.createProgram();
    const shaders = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].map((type, index) => {
      const shader = gl.createShader(type);
      if (!shader) throw new Error("WebGL gave no shader");
      gl.shaderSource(shader, sources[index]);
      gl.compileShader(shader);
      gl.attachShader(this.handle, shader);
      return shader;
    });
    gl.linkProgram(this.handle);
    if (!gl.getProgramParameter(this.handle, gl.LINK_STATUS)) {
      throw new Error([gl.getProgramInfoLog(this.handle), ...shaders.map((it) => gl.getShaderInfoLog(it))].join(" "));
    }
  }

  /** @param {string} name */
  at(name) {
    if (!this.#uniforms.has(name)) this.#uniforms.set(name, this.gl.getUniformLocation(this.handle, name));
    return this.#uniforms.get(name) ?? null;
  }
}

export class Mesh {
  /**
   * The widths are those of the attributes, in order: first each corner's, then each copy's.
   * @param {WebGL2RenderingContext} gl
   * @param {number} mode
   * @param {Float32Array} corners
   * @param {number[]} cornerWidths
   * @param {number[]} copyWidths
   */
  constructor(gl, mode, corners, cornerWidths, copyWidths = []) {
    this.gl = gl;
    this.mode = mode;
    this.count = corners.length / sum(cornerWidths);
    this.copyWidth = sum(copyWidths);
    this.layout = gl.createVertexArray();
    gl.bindVertexArray(this.layout);
    this.#attach(cornerWidths, 0, 0);
    gl.bufferData(gl.ARRAY_BUFFER, corners, gl.STATIC_DRAW);
    this.copies = this.#attach(copyWidths, cornerWidths.length, 1);
  }

  /** @type {(widths: number[], firstLocation: number, divisor: number) => WebGLBuffer} */
  #attach(widths, firstLocation, divisor) {
    const { gl } = this;
    const buffer = gl.createBuffer();
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    widths.forEach((width, index) => {
      gl.enableVertexAttribArray(firstLocation + index);
      gl.vertexAttribPointer(
        firstLocation + index,
        width,
        gl.FLOAT,
        false,
        4 * sum(widths),
        4 * sum(widths.slice(0, index)),
      );
      gl.vertexAttribDivisor(firstLocation + index, divisor);
    });
    return buffer;
  }

  draw() {
    this.gl.bindVertexArray(this.layout);
    this.gl.drawArrays(this.mode, 0, this.count);
  }

  /** @param {number[]} copies */
  drawCopies(copies) {
    if (!copies.length) return;
    const { gl } = this;
    gl.bindVertexArray(this.layout);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.copies);
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(copies), gl.DYNAMIC_DRAW);
    gl.drawArraysInstanced(this.mode, 0, this.count, copies.length / this.copyWidth);
  }
}

/** @type {(numbers: number[]) => number} */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/**
 * Corners and normals of a shape that is spun round the x axis.
 * @param {number} sides
 * @param {number} turn Of the first corner, as a share of a side.
 * @param {[number, number][]} outline Each point's x and radius, from back to front.
 */
export function spun(sides, turn, outline) {
  /** @type {(ring: number, side: number) => Vec} */
  const corner = (ring, side) => {
    const [[x, radius], angle] = [outline[ring], (2 * Math.PI * (side + turn)) / sides];
    return [x, radius * Math.cos(angle), radius * Math.sin(angle)];
  };
  /** @type {(a: Vec, b: Vec, c: Vec) => number[]} */
  const triangle = (a, b, c) => {
    const normal = cross(subtract(b, a), subtract(c, a));
    const size = Math.hypot(...normal);
    return size < 1e-6 ? [] : [a, b, c].flatMap((point) => [...point, ...scale(normal, 1 / size)]);
  };
  const cells = [];
  for (let ring = 0; ring + 1 < outline.length; ring++) {
    for (let side = 0; side < sides; side++) {
      const [a, b, c, d] = [
        corner(ring, side),
        corner(ring, side + 1),
        corner(ring + 1, side + 1),
        corner(ring + 1, side),
      ];
      cells.push(...triangle(a, b, c), ...triangle(a, c, d));
    }
  }
  return new Float32Array(cells);
}
