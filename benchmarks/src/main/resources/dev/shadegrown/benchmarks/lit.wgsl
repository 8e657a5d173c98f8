struct Placement {
  offset: vec3f,
  turn: f32,
  scale: f32,
}

struct Varyings {
  @builtin(position) clip: vec4f,
  @location(0) normal: vec3f,
}

@group(0) @binding(0) var<uniform> placement: Placement;

@vertex
fn vertex(@location(0) position: vec3f, @location(1) normal: vec3f) -> Varyings {
  let c = cos(placement.turn);
  let s = sin(placement.turn);
  let turned = vec3f(c * position.x - s * position.y, s * position.x + c * position.y, position.z);
  return Varyings(vec4f(turned * placement.scale + placement.offset, 1), normal);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
  let n = normalize(in.normal);
  let diffuse = max(dot(n, vec3f(0.48, 0.6, -0.64)), 0);
  let shine = pow(max(dot(n, vec3f(0.26, 0.33, -0.9)), 0), 32);
  return vec4f(vec3f(0.8, 0.5, 0.3) * diffuse + shine, 1);
}
