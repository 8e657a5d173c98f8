// A sky with a few bright clouds, over dark ground.

const PI_F: f32 = 3.1415927;
const TAU_F: f32 = 6.2831855;

@fragment
fn fragment(@location(0) uv: vec2f) -> @location(0) vec4f {
  let up = cos(uv.y * PI_F);
  let sky = mix(vec3f(0.62, 0.62, 0.6), vec3f(0.16, 0.28, 0.55), sqrt(max(up, 0.0)));
  let cloud = smoothstep(0.55, 0.9, sin(18.849556 * uv.x) * sin(TAU_F * up));
  return vec4f(mix(vec3f(0.11, 0.1, 0.09), sky + 1.2 * cloud, smoothstep(-0.06, 0.02, up)), 1.0);
}
