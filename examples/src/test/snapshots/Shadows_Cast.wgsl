// With no fragment entry, it writes depth alone.

struct Params {
  model: mat4x4f,
}

struct Vertex {
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
  @location(2) uv: vec2f,
}

@group(0) @binding(0) var<uniform> params: Params;

const SUN_VIEW = mat4x4f(
  vec4f(-0.022086306, 0.13160704, 0.039202385, 0.0),
  vec4f(0.0, 0.14988579, -0.034846563, 0.0),
  vec4f(0.19877675, 0.014623006, 0.0043558204, 0.0),
  vec4f(-1.1920929e-8, 1.4826655e-7, 0.47368416, 1.0)
);

@vertex
fn vertex(in_: Vertex) -> @builtin(position) vec4f {
  return SUN_VIEW * (params.model * vec4f(in_.position, 1.0));
}
