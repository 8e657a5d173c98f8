#version 300 es
// A sky with a few bright clouds, over dark ground.

precision highp float;
precision highp int;

in vec2 v_uv;
layout(location = 0) out vec4 out_color;

const float PI_F = 3.1415927;
const float TAU_F = 6.2831855;

void main() {
  float up = cos(v_uv.y * PI_F);
  vec3 sky = mix(vec3(0.62, 0.62, 0.6), vec3(0.16, 0.28, 0.55), sqrt(max(up, 0.0)));
  float cloud = smoothstep(0.55, 0.9, sin(18.849556 * v_uv.x) * sin(TAU_F * up));
  out_color = vec4(mix(vec3(0.11, 0.1, 0.09), sky + 1.2 * cloud, smoothstep(-0.06, 0.02, up)), 1.0);
}
