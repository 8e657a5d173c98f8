// A scene with no triangles: one fragment shader steps along each ray by the distance to the scene.

struct Params {
  // the size of the picture
  resolution: vec2f,
  // in seconds
  time: f32,
  // how far around the sky the sun stands, from 0 to 1; default 0.82
  sun: f32,
}

// A corner of the one triangle that covers the screen, which spans -1 to 1 with y up.
struct Corner {
  @builtin(position) clip: vec4f,
  @location(0) screen: vec2f,
}

@group(0) @binding(0) var<uniform> params: Params;

const TAU_F: f32 = 6.2831855;
const FAR: f32 = 30.0;

fn Corner_of(vertex: i32) -> Corner {
  let screen = vec2f(f32(select(-1, 3, vertex == 1)), f32(select(-1, 3, vertex == 2)));
  return Corner(vec4f(screen, 1.0, 1.0), screen);
}

// A point on the circle of radius 1 about the y axis.
fn around(turn: f32) -> vec3f {
  return vec3f(sin(TAU_F * turn), 0.0, cos(TAU_F * turn));
}

// Returns the distance to a sphere.
fn sphere(p: vec3f, radius: f32) -> f32 {
  return length(p) - radius;
}

// Returns a union that melts together where the distances are within width.
fn smoothUnion(a: f32, b: f32, width: f32) -> f32 {
  let overlap = max(width - abs(a - b), 0.0);
  return min(a, b) - overlap * overlap / max(4.0 * width, 1.1754944e-38);
}

// Returns an intersection whose edges are rounded over width.
fn smoothIntersection(a: f32, b: f32, width: f32) -> f32 {
  return -smoothUnion(-a, -b, width);
}

// The distance from a point to the nearest surface.
fn scene(p: vec3f) -> f32 {
  let local = p - vec3f(0.0, 1.1, 0.0);
  let lattice = abs(dot(sin(local * 6.0), cos(local.zxy * 6.0 + params.time))) / 10.0 - 0.025;
  let sculpture = smoothIntersection(sphere(local, 1.1), lattice, 0.04);
  var drops = FAR;
  for (var i = 0; i < 5; i++) {
    let part = around(f32(i) / 5.0 + 0.03 * params.time + 0.1) * 2.0;
    let centre = vec3f(part.x, 0.3 + 0.25 * sin(params.time + f32(2 * i)), part.z);
    drops = min(drops, sphere(p - centre, 0.3));
  }
  return min(sculpture, smoothUnion(p.y, drops, 0.35));
}

// Returns the unit normal of a scene at p, from the corners of a small tetrahedron.
fn normal(p: vec3f) -> vec3f {
  var sum = vec3f(0.0);
  for (var i = 0; i < 4; i++) {
    let corner = vec3f(vec3i(i, i >> 1u, i ^ (i >> 1u)) & vec3i(1)) * 2.0 - 1.0;
    sum += corner * scene(p + corner * 0.001);
  }
  return normalize(sum);
}

// What a glossy surface sends to the eye from a light of strength 1. Directions are of length 1.
fn glossy(albedo: vec3f, normal: vec3f, toLight: vec3f, toEye: vec3f) -> vec3f {
  let highlight = pow(max(dot(normal, normalize(toLight + toEye)), 0.0), 60.0);
  return (albedo + 0.6 * highlight) * max(dot(normal, toLight), 0.0);
}

// The closer that the way to the sun passes a surface, the deeper the half-shadow.
fn sunlight(p: vec3f, toSun: vec3f) -> f32 {
  var light = 1.0;
  var travelled = 0.03;
  while travelled < 6.0 && light > 0.01 {
    let gap = scene(p + toSun * travelled);
    light = min(light, 24.0 * gap / travelled);
    travelled += clamp(gap, 0.02, 0.3);
  }
  return smoothstep(0.0, 1.0, light);
}

// Soft light from a blue sky above and warm ground below.
fn ambient(normal: vec3f) -> vec3f {
  return mix(vec3f(0.07, 0.05, 0.04), vec3f(0.16, 0.22, 0.34), 0.5 + 0.5 * normal.y);
}

fn shade(p: vec3f, ray: vec3f) -> vec3f {
  let normal_1 = normal(p);
  let fromCentre = distance(p, vec3f(0.0, 1.1, 0.0));
  let ground = mix(vec3f(0.42, 0.3, 0.24), vec3f(0.02, 0.3, 0.38), smoothstep(0.01, 0.2, p.y));
  let albedo = select(
    ground,
    mix(vec3f(0.8, 0.06, 0.02), vec3f(0.9, 0.75, 0.55), smoothstep(0.95, 1.1, fromCentre)),
    fromCentre < 1.105
  );
  let open = saturate(0.3 + 0.7 * scene(p + normal_1 * 0.25) / 0.25);
  let part = around(params.sun);
  let toSun = normalize(vec3f(part.x, 0.83, part.z));
  let direct = glossy(albedo, normal_1, toSun, -ray) * sunlight(p + normal_1 * 0.01, toSun);
  return direct * vec3f(1.5, 1.25, 1.0) + albedo * ambient(normal_1) * (1.6 * open);
}

// Maps light of any brightness to 0 to 1, by Narkowicz's fit of the ACES film curve.
fn aces(linear: vec3f) -> vec3f {
  return saturate(linear * (linear * 2.51 + 0.03) / (linear * (linear * 2.43 + 0.59) + 0.14));
}

// Encodes linear light as sRGB.
fn linearToSrgb(linear: vec3f) -> vec3f {
  return select(
    pow(max(linear, vec3f(0.0031308)), vec3f(0.41666666)) * 1.055 - 0.055,
    linear * 12.92,
    linear <= vec3f(0.0031308)
  );
}

// Turns light of any brightness into a colour for the screen.
fn display(light: vec3f) -> vec4f {
  return vec4f(linearToSrgb(aces(light)), 1.0);
}

@vertex
fn vertex(@builtin(vertex_index) vertex_index: u32) -> Corner {
  let index = i32(vertex_index);
  return Corner_of(index);
}

@fragment
fn fragment(in_: Corner) -> @location(0) vec4f {
  let part = around(0.02 * params.time) * 5.5;
  let eye = vec3f(part.x, 2.3, part.z);
  let ahead = normalize(vec3f(0.0, 1.0, 0.0) - eye);
  let right = normalize(cross(ahead, vec3f(0.0, 1.0, 0.0)));
  let lens = in_.screen * params.resolution / params.resolution.y;
  let ray = normalize(mat3x3f(right, cross(right, ahead), ahead) * vec3f(lens, 3.0));
  var travelled = 0.0;
  for (var step = 0; step < 160 && travelled < FAR; step++) {
    let gap = scene(eye + ray * travelled);
    if gap < 0.0004 * travelled {
      break;
    }
    travelled += gap;
  }
  let haze = vec3f(0.75, 0.5, 0.42);
  var light = vec3f();
  if travelled < FAR {
    light = shade(eye + ray * travelled, ray);
  } else {
    light = haze;
  }
  return display(mix(light, haze, smoothstep(5.0, FAR, travelled)));
}
