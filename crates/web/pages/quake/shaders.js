// The four programs: the map, solids, lines and discs. Colours leave with their opacity multiplied in.

import { MAX_LIGHTS } from "./sketch.js";

const COMMON = `#version 300 es
precision highp float;
uniform mat4 projection;
uniform vec3 eye;
uniform vec3 picture; // width and height in CSS pixels, and zoom
uniform float ceiling, fog, seconds, fade;
const vec3 HAZE = vec3(0.055, 0.07, 0.1);
const vec3 SUN = vec3(0.5, 0.28, 0.82);
`;

const MAP_VERTEX = `
uniform vec3 offset;
layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 facing;
layout(location = 2) in float kind;
out vec3 place, local;
flat out vec3 normal;
flat out float material;
void main() {
  local = corner;
  place = corner + offset;
  // An outline would fight with the face that it lies on.
  if (kind == 5.0) place += facing * (0.1 + 0.0007 * distance(place, eye));
  normal = facing;
  material = kind;
  gl_Position = projection * vec4(place, 1);
}`;

const MAP_FRAGMENT = `
uniform vec2 heights;
uniform bool isMover;
uniform float brightness;
uniform int lightCount;
uniform vec4 lightPlaces[${MAX_LIGHTS}];
uniform vec3 lightColours[${MAX_LIGHTS}];
in vec3 place, local;
flat in vec3 normal;
flat in float material;
out vec4 pixel;

float chance(vec2 cell) { return fract(sin(dot(cell, vec2(12.99, 78.23))) * 4375.85); }

// Seams and a little variety give the eye something to judge speed and distance by.
float tiling(vec2 tile, float stagger) {
  vec2 blur = fwidth(tile);
  tile.x += stagger * floor(tile.y);
  vec2 seam = (0.5 - abs(fract(tile) - 0.5)) / max(blur * 1.3, 0.008);
  float nearness = 1.0 - smoothstep(0.04, 0.25, max(blur.x, blur.y));
  return 1.0 + nearness * (0.07 * chance(floor(tile)) - 0.035 - 0.16 * (1.0 - min(min(seam.x, seam.y), 1.0)));
}

vec3 stone() {
  vec3 tilt = abs(normal);
  bool isFlat = tilt.z > 0.7;
  vec2 tile = isFlat ? local.xy / 64.0 : vec2((tilt.x > tilt.y ? local.y : local.x) / 64.0, local.z / 32.0);
  float height = smoothstep(heights.x, heights.y, place.z);
  vec3 ground = mix(vec3(0.24, 0.42, 0.48), vec3(0.66, 0.56, 0.42), height);
  vec3 wall = mix(vec3(0.32, 0.41, 0.55), vec3(0.5, 0.53, 0.62), height);
  vec3 colour = isMover ? vec3(0.66, 0.47, 0.25) : normal.z > 0.7 ? ground : wall;
  vec3 light = vec3(0.8 + 0.28 * dot(normal, SUN));
  for (int index = 0; index < lightCount; index++) {
    vec3 way = lightPlaces[index].xyz - place;
    float reach = max(1.0 - length(way) / lightPlaces[index].w, 0.0);
    light += lightColours[index] * reach * reach * step(-8.0, dot(way, normal)) * 2.0;
  }
  return colour * light * tiling(tile + 0.004, isFlat ? 0.0 : 0.5);
}

void main() {
  vec4 colour = vec4(stone(), 1);
  if (place.z > ceiling) discard;
  if (material == 5.0) {
    if (dot(normal, eye - place) < 0.0) discard;
    colour = vec4(HAZE, 0.55);
  } else if (material == 1.0) {
    pixel = vec4(mix(vec3(0.36, 0.27, 0.36), vec3(0.1, 0.14, 0.3), abs(normalize(place - eye).z)) * (fog > 0.0 ? 1.0 : 0.4), 1);
    return;
  } else if (material >= 2.0) {
    vec2 swell = sin(place.xy / 27.0 + seconds + 1.4 * sin(place.yx / 41.0 + seconds * 0.7));
    float ripple = 0.5 + 0.5 * swell.x * swell.y;
    if (material == 2.0) colour.rgb = mix(vec3(0.8, 0.15, 0.02), vec3(1.0, 0.58, 0.1), ripple);
    else colour = vec4((material == 3.0 ? vec3(0.13, 0.42, 0.66) : vec3(0.25, 0.58, 0.12)) * (0.85 + 0.3 * ripple), 0.62);
  }
  pixel = vec4(mix(HAZE, colour.rgb, brightness * (0.3 + 0.7 * exp(-fog * distance(place, eye)))), 1) * colour.a;
}`;

const SOLID_VERTEX = `
layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 facing;
layout(location = 2) in vec3 centre;
layout(location = 3) in vec3 forward;
layout(location = 4) in vec3 left;
layout(location = 5) in vec3 up;
layout(location = 6) in vec4 finish;
flat out vec3 shade;
void main() {
  vec3 normal = normalize(mat3(normalize(forward), normalize(left), normalize(up)) * facing);
  float light = 0.66 + 0.26 * dot(normal, SUN) + 0.2 * abs(dot(normal, normalize(eye - centre)));
  shade = finish.rgb * mix(light, 1.15, finish.a);
  gl_Position = centre.z > ceiling ? vec4(2) : projection * vec4(centre + mat3(forward, left, up) * corner, 1);
}`;

const SOLID_FRAGMENT = `
flat in vec3 shade;
out vec4 pixel;
void main() { pixel = vec4(shade, 1); }`;

const LINE_VERTEX = `
layout(location = 0) in vec2 corner;
layout(location = 1) in vec3 from;
layout(location = 2) in vec3 to;
layout(location = 3) in vec4 ink;
layout(location = 4) in vec2 width;
flat out vec4 shade;
const float NEAR = 13.0;
void main() {
  vec4 a = projection * vec4(from, 1), b = projection * vec4(to, 1);
  bool isHidden = max(a.w, b.w) < NEAR || min(from.z, to.z) > ceiling;
  if (a.w < NEAR) a = mix(a, b, (NEAR - a.w) / (b.w - a.w));
  if (b.w < NEAR) b = mix(b, a, (NEAR - b.w) / (a.w - b.w));
  vec2 along = normalize((b.xy / b.w - a.xy / a.w) * picture.xy + 1e-6);
  vec4 end = corner.x < 0.0 ? a : b;
  float pixels = max(width.x, width.y * picture.z * picture.y / 2.0 / end.w);
  end.xy += vec2(-along.y, along.x) * corner.y * pixels / picture.xy * end.w;
  shade = ink * fade;
  gl_Position = isHidden ? vec4(2, 2, 2, 1) : end;
}`;

const LINE_FRAGMENT = `
flat in vec4 shade;
out vec4 pixel;
void main() { pixel = shade; }`;

const DISC_VERTEX = `
layout(location = 0) in vec2 corner;
layout(location = 1) in vec3 centre;
layout(location = 2) in vec4 ink;
layout(location = 3) in vec2 form;
flat out vec4 shade;
flat out float softness;
out vec2 spot;
void main() {
  // Drawn nearer than it is, so that the floor that it lies on does not cut it in half.
  float way = distance(centre, eye), nearer = max(1.0 - form.x / way, 0.5);
  gl_Position = projection * vec4(mix(eye, centre, nearer), 1);
  gl_Position.xy += corner * form.x * nearer * picture.z * vec2(picture.y / picture.x, 1);
  if (centre.z > ceiling) gl_Position = vec4(2, 2, 2, 1);
  shade = ink * fade * smoothstep(0.6, 2.0, way / form.x);
  softness = form.y;
  spot = corner;
}`;

const DISC_FRAGMENT = `
flat in vec4 shade;
flat in float softness;
in vec2 spot;
out vec4 pixel;
void main() { pixel = shade * (1.0 - smoothstep(0.95 * (1.0 - softness), 1.0, length(spot))); }`;

/** @type {(vertex: string, fragment: string) => [string, string]} */
const pair = (vertex, fragment) => [COMMON + vertex, COMMON + fragment];

export const SOURCES = {
  map: pair(MAP_VERTEX, MAP_FRAGMENT),
  solid: pair(SOLID_VERTEX, SOLID_FRAGMENT),
  line: pair(LINE_VERTEX, LINE_FRAGMENT),
  disc: pair(DISC_VERTEX, DISC_FRAGMENT),
};
