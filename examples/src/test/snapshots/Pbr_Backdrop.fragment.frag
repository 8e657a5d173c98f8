#version 300 es

precision highp float;
precision highp int;

// Where a scene is seen from. It is a plain value, and its methods run in shaders and on the JVM.
struct Camera {
  mat4 viewProjection;
  mat4 inverse;
  vec3 eye;
};

layout(std140) uniform View {
  Camera camera;
  mat4 sunView;
  vec3 toSun;
  vec3 sunlight;
} view;
uniform highp samplerCube lights_sky;

in vec2 v_screen;
layout(location = 0) out vec4 out_color;

// The point that is drawn at a place on the screen, from -1 to 1 each way, with this depth.
vec3 Camera_world(Camera camera, vec2 screen, float depth) {
  vec4 point = camera.inverse * vec4(screen, depth, 1.0);
  return point.xyz / point.w;
}

// The direction in which the eye looks through a place on the screen.
vec3 Camera_ray(Camera camera, vec2 screen) {
  return normalize(Camera_world(camera, screen, 0.9) - camera.eye);
}

vec3 Lights_skylight(vec3 direction, float roughness) {
  return textureLod(lights_sky, direction, roughness * 5.0).xyz;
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
  out_color = display(Lights_skylight(Camera_ray(view.camera, v_screen), 0.2));
}
