#version 300 es

precision highp float;
precision highp int;

in vec2 v_offset;
in vec3 v_light;
layout(location = 0) out vec4 out_color;

void main() {
  float falloff = max(1.0 - dot(v_offset, v_offset), 0.0);
  out_color = vec4(v_light * (falloff * falloff), 0.0);
}
