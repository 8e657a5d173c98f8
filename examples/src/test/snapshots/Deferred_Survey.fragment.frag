#version 300 es

precision highp float;
precision highp int;

in vec3 v_albedo;
in vec3 v_normal;
layout(location = 0) out vec4 out_albedo;
layout(location = 1) out vec4 out_normal;

void main() {
  out_albedo = vec4(v_albedo, 1.0);
  out_normal = vec4(normalize(v_normal), 0.0);
}
