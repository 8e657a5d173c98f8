#version 300 es
// A scene with no triangles: one fragment shader steps along each ray by the distance to the scene.

precision highp float;
precision highp int;

layout(std140) uniform Params {
  // the size of the picture
  vec2 resolution;
  // in seconds
  float time;
  // how far around the sky the sun stands, from 0 to 1; default 0.82
  float sun;
} params;

in vec2 v_screen;
layout(location = 0) out vec4 out_color;

const float TAU_F = 6.2831855;
const float FAR = 30.0;

// A point on the circle of radius 1 about the y axis.
vec3 around(float turn) {
  return vec3(sin(TAU_F * turn), 0.0, cos(TAU_F * turn));
}

// Returns the distance to a sphere.
float sphere(vec3 p, float radius) {
  return length(p) - radius;
}

// Returns a union that melts together where the distances are within width.
float smoothUnion(float a, float b, float width) {
  float overlap = max(width - abs(a - b), 0.0);
  return min(a, b) - overlap * overlap / max(4.0 * width, 1.1754944e-38);
}

// Returns an intersection whose edges are rounded over width.
float smoothIntersection(float a, float b, float width) {
  return -smoothUnion(-a, -b, width);
}

// The distance from a point to the nearest surface.
float scene(vec3 p) {
  vec3 local = p - vec3(0.0, 1.1, 0.0);
  float lattice = abs(dot(sin(local * 6.0), cos(local.zxy * 6.0 + params.time))) / 10.0 - 0.025;
  float sculpture = smoothIntersection(sphere(local, 1.1), lattice, 0.04);
  float drops = FAR;
  for (int i = 0; i < 5; i++) {
    vec3 part = around(float(i) / 5.0 + 0.03 * params.time + 0.1) * 2.0;
    vec3 centre = vec3(part.x, 0.3 + 0.25 * sin(params.time + float(2 * i)), part.z);
    drops = min(drops, sphere(p - centre, 0.3));
  }
  return min(sculpture, smoothUnion(p.y, drops, 0.35));
}

// Returns the unit normal of a scene at p, from the corners of a small tetrahedron.
vec3 normal(vec3 p) {
  vec3 sum = vec3(0.0);
  for (int i = 0; i < 4; i++) {
    vec3 corner = vec3(ivec3(i, i >> 1, i ^ (i >> 1)) & ivec3(1)) * 2.0 - 1.0;
    sum += corner * scene(p + corner * 0.001);
  }
  return normalize(sum);
}

// What a glossy surface sends to the eye from a light of strength 1. Directions are of length 1.
vec3 glossy(vec3 albedo, vec3 normal, vec3 toLight, vec3 toEye) {
  float highlight = pow(max(dot(normal, normalize(toLight + toEye)), 0.0), 60.0);
  return (albedo + 0.6 * highlight) * max(dot(normal, toLight), 0.0);
}

// The closer that the way to the sun passes a surface, the deeper the half-shadow.
float sunlight(vec3 p, vec3 toSun) {
  float light = 1.0;
  float travelled = 0.03;
  while (travelled < 6.0 && light > 0.01) {
    float gap = scene(p + toSun * travelled);
    light = min(light, 24.0 * gap / travelled);
    travelled += clamp(gap, 0.02, 0.3);
  }
  return smoothstep(0.0, 1.0, light);
}

// Soft light from a blue sky above and warm ground below.
vec3 ambient(vec3 normal) {
  return mix(vec3(0.07, 0.05, 0.04), vec3(0.16, 0.22, 0.34), 0.5 + 0.5 * normal.y);
}

vec3 shade(vec3 p, vec3 ray) {
  vec3 normal_1 = normal(p);
  float fromCentre = distance(p, vec3(0.0, 1.1, 0.0));
  vec3 ground = mix(vec3(0.42, 0.3, 0.24), vec3(0.02, 0.3, 0.38), smoothstep(0.01, 0.2, p.y));
  vec3 albedo = fromCentre < 1.105 ? mix(vec3(0.8, 0.06, 0.02), vec3(0.9, 0.75, 0.55), smoothstep(0.95, 1.1, fromCentre)) : ground;
  float open = clamp(0.3 + 0.7 * scene(p + normal_1 * 0.25) / 0.25, 0.0, 1.0);
  vec3 part = around(params.sun);
  vec3 toSun = normalize(vec3(part.x, 0.83, part.z));
  vec3 direct = glossy(albedo, normal_1, toSun, -ray) * sunlight(p + normal_1 * 0.01, toSun);
  return direct * vec3(1.5, 1.25, 1.0) + albedo * ambient(normal_1) * (1.6 * open);
}

// Maps light of any brightness to 0 to 1, by Narkowicz's fit of the ACES film curve.
vec3 aces(vec3 linear) {
  return clamp(linear * (linear * 2.51 + 0.03) / (linear * (linear * 2.43 + 0.59) + 0.14), 0.0, 1.0);
}

// Encodes linear light as sRGB.
vec3 linearToSrgb(vec3 linear) {
  return mix(
    pow(max(linear, vec3(0.0031308)), vec3(0.41666666)) * 1.055 - 0.055,
    linear * 12.92,
    lessThanEqual(linear, vec3(0.0031308))
  );
}

// Turns light of any brightness into a colour for the screen.
vec4 display(vec3 light) {
  return vec4(linearToSrgb(aces(light)), 1.0);
}

void main() {
  vec3 part = around(0.02 * params.time) * 5.5;
  vec3 eye = vec3(part.x, 2.3, part.z);
  vec3 ahead = normalize(vec3(0.0, 1.0, 0.0) - eye);
  vec3 right = normalize(cross(ahead, vec3(0.0, 1.0, 0.0)));
  vec2 lens = v_screen * params.resolution / params.resolution.y;
  vec3 ray = normalize(mat3(right, cross(right, ahead), ahead) * vec3(lens, 3.0));
  float travelled = 0.0;
  for (int step = 0; step < 160 && travelled < FAR; step++) {
    float gap = scene(eye + ray * travelled);
    if (gap < 0.0004 * travelled) {
      break;
    }
    travelled += gap;
  }
  vec3 haze = vec3(0.75, 0.5, 0.42);
  vec3 light = vec3(0.0);
  if (travelled < FAR) {
    light = shade(eye + ray * travelled, ray);
  } else {
    light = haze;
  }
  out_color = display(mix(light, haze, smoothstep(5.0, FAR, travelled)));
}
