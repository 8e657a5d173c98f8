#version 300 es

precision highp float;
precision highp int;

struct Varyings {
  vec4 clip;
  vec3 world;
  vec3 normal;
  vec4 tangent;
  vec4 uvs;
  vec4 color;
};

uniform highp sampler2D material_colorMap_image;
layout(std140) uniform Params {
  vec4 material_color;
  uint material_colorMap_secondSet;
  float material_metallic;
  float material_roughness;
  uint material_metallicRoughnessMap_secondSet;
  float material_normalScale;
  uint material_normalMap_secondSet;
  float material_occlusion;
  uint material_occlusionMap_secondSet;
  vec3 material_emission;
  uint material_emissionMap_secondSet;
  // the alpha below which there is no surface
  float material_cutoff;
  // whether alpha is also how much it covers
  uint material_blended;
  int firstJoint;
} params;
// 0 to draw on the screen, 1 to draw into a texture.
uniform float flipY;
// The height of the screen, in pixels.
uniform float targetHeight;

in vec3 v_world;
in vec3 v_normal;
in vec4 v_tangent;
in vec4 v_uvs;
in vec4 v_color;

// The fragment's position, with y running down from the top.
vec4 fragCoord() {
  return vec4(gl_FragCoord.x, flipY != 0.0 || targetHeight == 0.0 ? gl_FragCoord.y : targetHeight - gl_FragCoord.y, gl_FragCoord.zw);
}

vec2 Layer_place(vec4 uvs) {
  return bool(params.material_colorMap_secondSet) ? uvs.zw : uvs.xy;
}

vec4 Layer_at(vec4 uvs) {
  return texture(material_colorMap_image, Layer_place(uvs));
}

vec4 Material_baseColor(Varyings in_) {
  return params.material_color * in_.color * Layer_at(in_.uvs);
}

void main() {
  Varyings in_ = Varyings(fragCoord(), v_world, v_normal, v_tangent, v_uvs, v_color);
  if (Material_baseColor(in_).w < (bool(params.material_blended) ? 0.5 : params.material_cutoff)) {
    discard;
  }
}
