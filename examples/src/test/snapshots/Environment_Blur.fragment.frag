#version 300 es
// Draws one face of one level, by sampling directions as often as microfacets mirror them.

precision highp float;
precision highp int;

uniform highp sampler2D panorama;
layout(std140) uniform Params {
  int face;
  float roughness;
} params;

in vec2 v_uv;
layout(location = 0) out vec4 out_color;

const float PI_F = 3.1415927;
const float TAU_F = 6.2831855;
const int SAMPLES = 96;

// The direction of a place, from -1 to 1 each way, on a face of a cube map.
vec3 cubeDirection(int face, vec2 place) {
  float u = place.x;
  float v = place.y;
  vec3 chosen = vec3(0.0);
  switch (face) {
    case 0:
      chosen = vec3(1.0, -v, -u);
      break;
    case 1:
      chosen = vec3(-1.0, -v, u);
      break;
    case 2:
      chosen = vec3(u, 1.0, v);
      break;
    case 3:
      chosen = vec3(u, -1.0, -v);
      break;
    case 4:
      chosen = vec3(u, -v, 1.0);
      break;
    default:
      chosen = vec3(-u, -v, -1.0);
      break;
  }
  return normalize(chosen);
}

// GGX's density of the microfacets at an angle to the normal, where spread is roughness to the
// fourth.
float facets(float cosine, float spread) {
  float slope = mix(1.0, spread, cosine * cosine);
  return spread / (PI_F * max(slope * slope, 1e-14));
}

vec3 lookUp(vec3 direction, float level) {
  float around = atan(direction.x, -direction.z) / TAU_F + 0.5;
  return textureLod(panorama, vec2(around, acos(clamp(direction.y, -1.0, 1.0)) / PI_F), level).xyz;
}

void main() {
  vec3 normal = cubeDirection(params.face, v_uv * 2.0 + (-1.0));
  vec3 tangent = normalize(cross(abs(normal.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0), normal));
  vec3 bitangent = cross(normal, tangent);
  float spread = pow(max(params.roughness, 0.04), 4.0);
  float texel = 12.566371 / float(textureSize(panorama, 0).x * textureSize(panorama, 0).y);
  vec4 sum = vec4(0.0);
  for (int i = 0; i < SAMPLES; i++) {
    float share = (float(i) + 0.5) / 96.0;
    float along = sqrt((1.0 - share) / mix(1.0, spread, share));
    float turn = TAU_F * fract(float(i) * 0.618034);
    vec3 aside = (tangent * cos(turn)) + bitangent * sin(turn);
    vec3 toLight = reflect(-normal, (normal * along) + aside * sqrt(clamp(1.0 - along * along, 0.0, 1.0)));
    float patch_ = 4.0 / (96.0 * facets(along, spread));
    vec3 light = lookUp(toLight, 0.5 * log2(patch_ / texel) + 1.0);
    sum = sum + vec4(light, 1.0) * clamp(dot(normal, toLight), 0.0, 1.0);
  }
  out_color = sum / sum.w;
}
