@group(0) @binding(0) var<uniform> side: u32;
@group(0) @binding(1) var<storage> spheres: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> light: array<f32>;

var<private> state: u32;

fn random() -> f32 {
  state = state * 747796405 + 1013904223;
  return f32(((state ^ (state >> 15)) * 277803737) >> 8) / 16777216;
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= side || id.y >= side {
    return;
  }
  let pixel = id.y * side + id.x;
  state = pixel;
  var total = 0.0;
  for (var path = 0; path < 8; path++) {
    var origin = vec3f();
    var direction = normalize(vec3f((vec2f(id.xy) + vec2f(random(), random())) / f32(side) - 0.5, 1));
    var weight = 1.0;
    for (var bounce = 0; bounce < 4; bounce++) {
      var nearest = 1e9;
      var centre = vec3f();
      for (var i = 0u; i < arrayLength(&spheres); i++) {
        let sphere = spheres[i];
        let to = sphere.xyz - origin;
        let along = dot(to, direction);
        let inside = along * along - dot(to, to) + sphere.w * sphere.w;
        if inside > 0 {
          let t = along - sqrt(inside);
          if t > 0.001 && t < nearest {
            nearest = t;
            centre = sphere.xyz;
          }
        }
      }
      if nearest > 1e8 {
        total += weight * (0.5 + 0.5 * direction.y);
        break;
      }
      origin += direction * nearest;
      direction = normalize(normalize(origin - centre) + vec3f(random(), random(), random()) - 0.5);
      weight *= 0.7;
    }
  }
  light[pixel] = total;
}
