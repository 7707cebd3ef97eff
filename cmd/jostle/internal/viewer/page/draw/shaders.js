// The shaders. Their light is that of the pictures: a warm sun and a cool sky, which sum to about white on level ground.

import {Table} from './gl.js';

const COLOUR = /* glsl */ `
vec3 toLinear(vec3 c) { return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c)); }
vec3 toSRGB(vec3 c) { return mix(c * 12.92, 1.055 * pow(max(c, 0.0), vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c)); }
`;

const LIGHT = /* glsl */ `${COLOUR}
const vec3 SUNLIGHT = vec3(0.76, 0.67, 0.52), SKYLIGHT = vec3(0.53, 0.59, 0.71), BOUNCE = vec3(0.42, 0.40, 0.40);
uniform highp sampler2DShadow uShadows;
uniform mat4 uToShadows;
uniform float uShadowTexel; // in metres
uniform vec3 uSun, uEye;
uniform vec2 uGridShift;
uniform float uGrid;

// The share of the sun that reaches a point. Four filtered taps soften the edge.
float sunlit(vec3 p, vec3 n) {
  vec3 s = (uToShadows * vec4(p + (1.6 * n + uSun) * uShadowTexel, 1.0)).xyz;
  float outside = smoothstep(0.9, 1.0, max(abs(s.x), abs(s.y)));
  s = min(0.5 * s + 0.5, 1.0);
  vec3 d = vec3(0.9, 0.4, 0.0) / float(textureSize(uShadows, 0).x);
  float sum = texture(uShadows, s + d) + texture(uShadows, s - d);
  d.xy = vec2(-d.y, d.x);
  return mix((sum + texture(uShadows, s + d) + texture(uShadows, s - d)) / 4.0, 1.0, outside);
}

// How much of a pixel the lines at each multiple of a spacing cover. They fade before they are close enough for moiré.
float ruling(float at, float spacing) {
  float blur = max(fwidth(at), 1e-9);
  return max(1.0 - abs(at - spacing * round(at / spacing)) / blur, 0.0) * smoothstep(2.0, 8.0, spacing / blur);
}

float grid(vec3 p) {
  vec2 at = p.xz + uGridShift;
  return 0.065 * (ruling(at.x, uGrid) + ruling(at.y, uGrid)) + 0.075 * (ruling(at.x, 5.0 * uGrid) + ruling(at.y, 5.0 * uGrid));
}
`;

/** Places a vertex by its instance's row, and by its bones if it has any. @param {boolean} skinned */
export const meshVertex = (skinned) => /* glsl */ `${COLOUR}
#define SKINNED ${Number(skinned)}
layout(location = 0) in vec3 aAt;
layout(location = 1) in vec4 aNormal; // and its member
layout(location = 2) in vec4 aColour;
layout(location = 3) in vec4 aFinish; // dye, shade, gloss
#if SKINNED
layout(location = 4) in vec4 aBones;
layout(location = 5) in vec4 aWeights;
layout(location = 6) in vec2 aUV;
#endif
uniform highp usampler2D uRows, uBones;
uniform mat4 uProjection;
uniform int uFirst, uStride;
out vec3 vAt, vNormal, vColour;
out vec4 vFinish; // shade, gloss, and the place in the image
flat out uint vWhose;

uvec4 fetch(highp usampler2D table, int i) { return texelFetch(table, ivec2(i % ${Table.WIDTH}, i / ${Table.WIDTH}), 0); }
vec3 turned(vec4 q, vec3 v) { return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }

void main() {
  int row = 2 * (uFirst + int(aNormal.w) + uStride * gl_InstanceID), dye = int(aFinish.x);
  vec4 place = uintBitsToFloat(fetch(uRows, row));
  uvec4 rest = fetch(uRows, row + 1);
  vec4 turn = normalize(vec4(unpackSnorm2x16(rest.x), unpackSnorm2x16(rest.y)) + vec4(0.0, 0.0, 0.0, 1e-9));
  vec3 at = aAt, normal = aNormal.xyz / 32767.0;
  uint colour = dye == 0 ? 0xffffffu : rest.z;
  vFinish = vec4(aFinish.yz / 255.0, 0.0, 0.0);
#if SKINNED
  uvec4 dress = fetch(uRows, row + 2);
  if (dye > 1) colour = dye == 5 ? fetch(uRows, row + 3).x : dye == 4 ? dress.w : dye == 3 ? dress.z : dress.y;
  mat3x4 blend = mat3x4(0.0);
  for (int k = 0; k < 4 && aWeights[k] > 0.0; k++) {
    int bone = 3 * (int(dress.x) + int(aBones[k]));
    blend += aWeights[k] * mat3x4(uintBitsToFloat(fetch(uBones, bone)), uintBitsToFloat(fetch(uBones, bone + 1)), uintBitsToFloat(fetch(uBones, bone + 2)));
  }
  at = vec4(at, 1.0) * blend;
  normal = normalize(vec4(normal, 0.0) * blend);
  vFinish.zw = aUV;
#endif
  vAt = place.xyz + place.w * turned(turn, at);
  vNormal = turned(turn, normal);
  vColour = toLinear(aColour.rgb) * toLinear(vec3(uvec3(colour, colour >> 8, colour >> 16) & 255u) / 255.0);
  vWhose = rest.w;
  gl_Position = uProjection * vec4(vAt, 1.0);
}`;

const SURFACE = /* glsl */ `
in vec3 vAt, vNormal, vColour;
in vec4 vFinish;
flat in uint vWhose;
`;

/** @param {boolean} skinned */
export const litFragment = (skinned) => /* glsl */ `${LIGHT}${SURFACE}
uniform sampler2D uImage;
uniform float uCutoff, uContour;
uniform bool uGround, uFilm, uLines;
uniform uint uChosen;
out vec4 colour;

void main() {
  vec3 albedo = vColour, toEye = normalize(uEye - vAt), n = normalize(vNormal + 1e-9);
#if ${Number(skinned)}
  vec4 texel = texture(uImage, vFinish.zw);
  if (texel.a < uCutoff) discard;
  albedo *= texel.rgb;
#endif
  // Faces may be wound either way, so the normal is turned to the side that is seen.
  if (uLines) albedo *= 0.4;
  else if (dot(n, cross(dFdx(vAt), dFdy(vAt))) < 0.0) n = -n;
  albedo = mix(albedo, 0.5 * albedo * albedo, vFinish.x);
  vec3 tilted = n;
  if (uGround) {
    float contour = ruling(vAt.y, uContour) * smoothstep(0.002, 0.02, length(n.xz));
    albedo *= 1.0 - (grid(vAt) + 0.13 * contour) * smoothstep(0.4, 0.7, n.y);
    tilted = normalize(vec3(n.xz * (1.0 + 0.7 * smoothstep(0.8, 1.0, n.y)), n.y).xzy);
  }
  float facing = max(dot(tilted, uSun), 0.0), reached = sunlit(vAt, n) * step(0.0, dot(n, uSun));
  vec3 sun = albedo * SUNLIGHT * facing, sky = albedo * mix(BOUNCE, SKYLIGHT, 0.5 + 0.5 * n.y);
  sky *= 0.86 + 0.2 * max(dot(n, toEye), 0.0); // so that form still shows in shade
  if (vFinish.y > 0.5) {
    sun = 0.75 * sun + 0.55 * pow(max(dot(n, normalize(toEye + uSun)), 0.0), 64.0);
    sky = 0.9 * sky + albedo * vec3(0.34, 0.28, 0.17) * max(dot(n, toEye), 0.0);
  }
  vec3 light = sun * reached + sky;
  if (vWhose == uChosen && uChosen != 0u) light = 1.25 * light + 0.04 + 0.3 * pow(1.0 - abs(dot(n, toEye)), 4.0);
  colour = vec4(toSRGB(light), uFilm ? 0.38 : 1.0);
}`;

export const shadowFragment = 'void main() {}';

export const pickFragment = /* glsl */ `${SURFACE}
out uvec4 found;
void main() { found = uvec4(floatBitsToUint(vAt), vWhose + 1u); }`;

export const backdropVertex = /* glsl */ `
uniform vec3 uRight, uUp, uForward;
out vec3 vRay;
void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
  vRay = uForward + corner.x * uRight + corner.y * uUp;
  gl_Position = vec4(corner, 1.0, 1.0);
}`;

/** The endless floor, or a table that only catches shadows, and the haze beyond. */
export const backdropFragment = /* glsl */ `${LIGHT}
uniform bool uStaged, uFloor;
uniform float uBase, uDistance;
uniform vec2 uSize;
in vec3 vRay;
out vec4 colour;

void main() {
  vec3 haze = mix(vec3(0.68, 0.71, 0.76), vec3(0.48, 0.54, 0.63), gl_FragCoord.y / uSize.y);
  float far = (uBase - uEye.y) / min(vRay.y, -1e-6);
  vec3 p = uEye + far * vRay, albedo = uFloor ? vec3(0.73, 0.672, 0.578) * (1.0 - grid(p)) : haze;
  vec3 light = albedo * (SKYLIGHT + SUNLIGHT * uSun.y * sunlit(p, vec3(0.0, 1.0, 0.0)));
  float seen = uStaged && far > 0.0 ? exp(-max(far / uDistance - 1.0, 0.0) / 4.0) : 0.0;
  colour = vec4(toSRGB(mix(haze * (SKYLIGHT + SUNLIGHT * uSun.y), light, seen)), 1.0);
}`;

/** Spreads a stroke into a quad that holds it with its round ends. */
export const strokeVertex = /* glsl */ `
layout(location = 0) in vec4 aFrom; // and its width
layout(location = 1) in vec3 aTo;
layout(location = 2) in vec4 aColour;
uniform mat4 uProjection;
uniform vec2 uSize;
uniform float uNear, uFocal, uDensity;
flat out vec4 vEnds, vColour;
flat out vec2 vForm; // its radius in pixels, and whether it is a sphere

void main() {
  vec4 a = uProjection * vec4(aFrom.xyz, 1.0), b = uProjection * vec4(aTo, 1.0);
  float cut = 1.1 * uNear;
  if (a.w < cut && b.w >= cut) a = mix(a, b, (cut - a.w) / (b.w - a.w));
  if (b.w < cut && a.w >= cut) b = mix(b, a, (cut - b.w) / (a.w - b.w));
  vEnds = (0.5 * vec4(a.xy / a.w, b.xy / b.w) + 0.5) * uSize.xyxy;
  vColour = aColour;
  vForm = aFrom.w < 0.0 ? vec2(-aFrom.w * uFocal / a.w, 1.0) : vec2(0.5 * aFrom.w * uDensity, 0.0);
  vec2 run = vEnds.zw - vEnds.xy, along = dot(run, run) > 1e-4 ? normalize(run) : vec2(1.0, 0.0);
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
  vec4 end = corner.x < 0.0 ? a : b;
  end.xy += (corner.x * along + corner.y * vec2(-along.y, along.x)) * (vForm.x + 1.0) * 2.0 / uSize * end.w;
  end.z -= 2.0 * uNear * (vForm.x + 4.0) * 2.0 / uFocal; // toward the eye, out of what it lies on
  gl_Position = end;
}`;

export const strokeFragment = /* glsl */ `
uniform float uOpacity;
flat in vec4 vEnds, vColour;
flat in vec2 vForm;
out vec4 colour;

void main() {
  vec2 run = vEnds.zw - vEnds.xy, offset = gl_FragCoord.xy - vEnds.xy;
  float away = length(offset - run * clamp(dot(offset, run) / max(dot(run, run), 1e-6), 0.0, 1.0));
  float cover = clamp(vForm.x + 0.5 - away, 0.0, 1.0) * mix(1.0, 0.2 + 0.7 * pow(min(away / vForm.x, 1.0), 4.0), vForm.y);
  colour = vec4(vColour.rgb, vColour.a * cover * uOpacity);
}`;
