// Draws one face of one level, by sampling directions as often as microfacets mirror them.

struct Params {
  face: i32,
  roughness: f32,
}

@group(0) @binding(0) var panorama: texture_2d<f32>;
@group(0) @binding(1) var linear: sampler;
@group(0) @binding(2) var<uniform> params: Params;

const PI_F: f32 = 3.1415927;
const TAU_F: f32 = 6.2831855;
const SAMPLES: i32 = 96;

// The direction of a place, from -1 to 1 each way, on a face of a cube map.
fn cubeDirection(face: i32, place: vec2f) -> vec3f {
  let u = place.x;
  let v = place.y;
  var chosen = vec3f();
  switch face {
    case 0: {
      chosen = vec3f(1.0, -v, -u);
    }
    case 1: {
      chosen = vec3f(-1.0, -v, u);
    }
    case 2: {
      chosen = vec3f(u, 1.0, v);
    }
    case 3: {
      chosen = vec3f(u, -1.0, -v);
    }
    case 4: {
      chosen = vec3f(u, -v, 1.0);
    }
    default: {
      chosen = vec3f(-u, -v, -1.0);
    }
  }
  return normalize(chosen);
}

// GGX's density of the microfacets at an angle to the normal, where spread is roughness to the
// fourth.
fn facets(cosine: f32, spread: f32) -> f32 {
  let slope = mix(1.0, spread, cosine * cosine);
  return spread / (PI_F * max(slope * slope, 1e-14));
}

fn lookUp(direction: vec3f, level: f32) -> vec3f {
  let around = atan2(direction.x, -direction.z) / TAU_F + 0.5;
  return textureSampleLevel(
    panorama,
    linear,
    vec2f(around, acos(clamp(direction.y, -1.0, 1.0)) / PI_F),
    level
  ).xyz;
}

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
  let normal = cubeDirection(params.face, uv * 2.0 + (-1.0));
  let tangent = normalize(cross(select(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 1.0, 0.0), abs(normal.y) < 0.9), normal));
  let bitangent = cross(normal, tangent);
  let spread = pow(max(params.roughness, 0.04), 4.0);
  let texel = 12.566371 / f32(i32(textureDimensions(panorama).x) * i32(textureDimensions(panorama).y));
  var sum = vec4f(0.0);
  for (var i = 0; i < SAMPLES; i++) {
    let share = (f32(i) + 0.5) / 96.0;
    let along = sqrt((1.0 - share) / mix(1.0, spread, share));
    let turn = TAU_F * fract(f32(i) * 0.618034);
    let aside = (tangent * cos(turn)) + bitangent * sin(turn);
    let toLight = reflect(-normal, (normal * along) + aside * sqrt(saturate(1.0 - along * along)));
    let patch_ = 4.0 / (96.0 * facets(along, spread));
    let light = lookUp(toLight, 0.5 * log2(patch_ / texel) + 1.0);
    sum = sum + vec4f(light, 1.0) * saturate(dot(normal, toLight));
  }
  return sum / sum.w;
}
