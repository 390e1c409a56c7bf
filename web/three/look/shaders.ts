/** GLSL that is spliced into three's own materials, so that pieces take any scene's lights, shadows and fog. */
import { PACKS_PER_ROW, TEXELS_PER_PACK, TEXELS_PER_VERTEX } from './atlas.js';
import { Surface, TILE } from './surfaces.js';

/** The bits of an instance's style. The surface is below them and the damage, in percent, above. */
export const Style = { barricade: 8, guessed: 16, translucent: 32, damage: 64 } as const;

const INSTANCE = /* glsl */ `
  attribute vec4 piecePlace; // pivot, lowest point
  attribute vec4 piecePaint; // colour, highlight or -1, style, size
  uniform float cutHeight;

  vec3 unpackColor(float hex) {
    int bits = int(hex);
    return pow(vec3(bits >> 16, (bits >> 8) & 255, bits & 255) / 255.0, vec3(2.2));
  }
`;

export const VERTEX_HEAD = /* glsl */ `
  ${INSTANCE}
  attribute vec4 pieceTurn;
  attribute vec4 pieceShape; // scale, pack
  uniform highp sampler2D atlas;
  uniform bool ghostAboveCut;
  uniform bool xray;

  vec3 turned(vec3 v) {
    return v + 2.0 * cross(pieceTurn.xyz, cross(pieceTurn.xyz, v) + pieceTurn.w * v);
  }

  // 0 for a piece that is not drawn.
  float pieceOpacity(int style) {
    if (piecePlace.w >= cutHeight) return ghostAboveCut ? 0.04 : 0.0;
    if ((style & ${Style.translucent}) != 0) return 0.38;
    if (xray && (style & ${Style.barricade}) == 0) return piecePaint.y < 0.0 ? 0.1 : 0.5;
    return 1.0;
  }
`;

export const VERTEX_BODY = /* glsl */ `
  int style = int(piecePaint.z);
  #ifdef PIECE_GHOST
    float alpha = 0.42;
  #elif defined(PIECE_SPECIMEN)
    float alpha = 1.0;
  #else
    float alpha = pieceOpacity(style);
    #ifdef PIECE_TRANSLUCENT
      bool skipped = alpha == 0.0 || alpha == 1.0;
    #else
      bool skipped = alpha < 1.0;
    #endif
    if (skipped) {
      gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
      return;
    }
  #endif

  vec3 scale = pieceShape.xyz;
  int pack = int(pieceShape.w);
  // A mirroring scale turns faces inside out, unless their corners are taken in the other order.
  int corner = int(scale.x * scale.y * scale.z < 0.0 ? position.y : position.x);
  ivec2 texel = ivec2(pack % ${PACKS_PER_ROW} * ${TEXELS_PER_PACK} + corner * ${TEXELS_PER_VERTEX}, pack / ${PACKS_PER_ROW});
  vec3 local = texelFetch(atlas, texel, 0).xyz * scale;
`;

export const PLACE_VERTEX = 'vec3 transformed = piecePlace.xyz + turned(local);';

export const VARYINGS = /* glsl */ `
  varying vec2 vSurface;
  varying vec4 vEdges;
  flat varying vec4 vPaint; // colour, opacity
  flat varying vec4 vGlow; // colour, strength
  flat varying vec3 vWear; // surface, damage, guessed
`;

export const SHADE_VERTEX = /* glsl */ `
  vec3 facing = texelFetch(atlas, texel + ivec2(1, 0), 0).xyz;
  vec3 objectNormal = turned(normalize(facing / scale));
  vEdges = texelFetch(atlas, texel + ivec2(2, 0), 0);

  vec2 level = normalize(facing.zx * vec2(1.0, -1.0) + vec2(1e-6, 0.0));
  vSurface = (abs(facing.y) > 0.5 ? local.xz : vec2(dot(local.xz, level), local.y)) / ${TILE}.0;
  float variation = fract(dot(piecePlace.xyz, vec3(0.3183, 0.7071, 0.5772)));
  int surface = style & ${Style.barricade - 1};
  // Courses of shingles stay level, whichever way a roof slopes.
  float steepness = length(facing.xz);
  if (surface == ${Surface.stone} && steepness > 0.1) vSurface = vec2(dot(local.xz, level), local.y / steepness) / ${TILE}.0;
  // Darker, and with upright boards, a door stands out from a wall of the same wood.
  bool isFitting = (style & ${Style.barricade}) != 0 && surface != ${Surface.plain} && surface < ${Surface.glass};
  if (isFitting && surface != ${Surface.brick}) vSurface = vSurface.yx * 1.2;
  if (surface < ${Surface.brick}) vSurface.x += variation;

  vPaint = vec4(unpackColor(piecePaint.x) * ((isFitting ? 0.68 : 0.96) + 0.08 * variation), alpha);
  // A frame of wood is dark and one of stone is pale, and neither is made of boards or blocks.
  if (!isFitting && texelFetch(atlas, texel, 0).w > 0.5 && (surface == ${Surface.maple} || surface == ${Surface.stone})) {
    vPaint.rgb *= surface == ${Surface.stone} ? vec3(1.25) : vec3(0.22, 0.17, 0.15);
    surface = ${Surface.plain};
  }
  vGlow = piecePaint.y < 0.0 ? vec4(0.0) : vec4(unpackColor(piecePaint.y), 1.0);
  vWear = vec3(surface, float(style / ${Style.damage}) / 100.0, (style & ${Style.guessed}) != 0);
`;

export const FRAGMENT_HEAD = /* glsl */ `
  ${VARYINGS}
  uniform mediump sampler2DArray surfaces;
`;

export const PAINT_FRAGMENT = /* glsl */ `
  vec4 edgePixels = vEdges / max(fwidth(vEdges), 1e-6);
  float toEdge = min(min(edgePixels.x, edgePixels.y), min(edgePixels.z, edgePixels.w));
  vec2 footprint = fwidth(vSurface);
  // Lines fade as a piece shrinks on screen, before they would swamp it.
  float closeness = 1.0 - smoothstep(0.015, 0.16, max(footprint.x, footprint.y));
  float line = (1.0 - smoothstep(0.4, 1.3 + vGlow.a, toEdge)) * (0.15 + 0.85 * closeness);

  #ifdef PIECE_GHOST
    diffuseColor = vec4(vPaint.rgb * 0.45, mix(vPaint.a, 1.0, line));
    totalEmissiveRadiance = vPaint.rgb * mix(0.6, 0.25, line);
  #else
    vec3 pattern = texture(surfaces, vec3(vSurface, vWear.x)).rgb;
    vec3 paint = mix(vPaint.rgb * pattern.r * pattern.r * 4.0, vec3(0.72, 0.69, 0.64), pattern.g);

    float damage = vWear.y;
    float cracked = smoothstep(0.0, 0.3, pattern.b - 0.45 * (1.0 - sqrt(damage))) * step(0.005, damage);
    paint *= (1.0 - sqrt(damage) * vec3(0.35, 0.48, 0.52)) * (1.0 - 0.85 * cracked);

    float stripe = smoothstep(0.36, 0.42, abs(fract((vSurface.x + vSurface.y) * 3.0) - 0.5));
    paint = mix(paint, vec3(0.36, 0.27, 0.62), vWear.z * mix(0.07, 0.3 * stripe, closeness));

    float inset = min(min(vEdges.x, vEdges.y), min(vEdges.z, vEdges.w));
    paint *= (0.88 + 0.12 * smoothstep(0.0, 0.3, inset)) * (1.0 - 0.62 * line);

    float glow = vGlow.a * mix(0.55, 1.0, line);
    diffuseColor = vec4(mix(paint, vGlow.rgb * 0.5, glow), mix(vPaint.a, min(1.0, vPaint.a * 5.0), line));
    totalEmissiveRadiance = vGlow.rgb * glow * 0.55;
  #endif
`;

export const SHINE_FRAGMENT = /* glsl */ `float specularStrength = vWear.x >= ${Surface.metal}.0 ? 1.0 : 0.08;`;

export const SPECK_HEAD = /* glsl */ `
  ${INSTANCE}
  uniform float viewportHeight;
  flat varying vec3 vPaint;
`;

export const SPECK_VERTEX = /* glsl */ `
  vPaint = piecePaint.y < 0.0 ? unpackColor(piecePaint.x) * 0.62 : unpackColor(piecePaint.y);
  gl_PointSize = max(1.0, piecePaint.w * projectionMatrix[1][1] * viewportHeight * 0.5 / gl_Position.w);
  if (piecePlace.w >= cutHeight) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
`;
