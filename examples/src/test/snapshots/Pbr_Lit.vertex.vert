#version 300 es

precision highp float;
precision highp int;

// Where a scene is seen from. It is a plain value, and its methods run in shaders and on the JVM.
struct Camera {
  mat4 viewProjection;
  mat4 inverse;
  vec3 eye;
};

// A mesh with no skin has one joint, which is its node.
struct Vertex {
  vec3 position;
  vec3 normal;
  vec4 tangent;
  vec2 uv;
  vec2 secondUv;
  vec4 color;
  uvec4 joints;
  vec4 weights;
};

struct Varyings {
  vec4 clip;
  vec3 world;
  vec3 normal;
  vec4 tangent;
  vec4 uvs;
  vec4 color;
};

layout(std140) uniform View {
  Camera camera;
  mat4 sunView;
  vec3 toSun;
  vec3 sunlight;
} view;
uniform highp usampler2D joints;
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
// 1 if clip z runs from 0, as in WebGPU; 0 if from -w.
uniform float zeroToOneDepth;

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec4 a_tangent;
layout(location = 3) in vec2 a_uv;
layout(location = 4) in vec2 a_secondUv;
layout(location = 5) in vec4 a_color;
layout(location = 6) in uvec4 a_joints;
layout(location = 7) in vec4 a_weights;
out vec3 v_world;
out vec3 v_normal;
out vec4 v_tangent;
out vec4 v_uvs;
out vec4 v_color;

// GL clips z at -w, not 0, and its textures are drawn upside down.
vec4 toClipSpace(vec4 a) {
  return vec4(a.x, flipY != 0.0 ? -a.y : a.y, zeroToOneDepth != 0.0 ? 2.0 * a.z - a.w : a.z, a.w);
}

uvec4 joints_words(int a) {
  if (textureSize(joints, 0).x == 512) {
    return texelFetch(joints, ivec2(a % 2048 / 4, a / 2048), 0);
  }
  return uvec4(texelFetch(joints, ivec2(a % 2048, a / 2048), 0).x, texelFetch(joints, ivec2(a % 2048 + 1, a / 2048), 0).x, texelFetch(joints, ivec2(a % 2048 + 2, a / 2048), 0).x, texelFetch(joints, ivec2(a % 2048 + 3, a / 2048), 0).x);
}

mat4 joints_load(int a) {
  uvec4 words = joints_words(a);
  uvec4 words_1 = joints_words(a + 4);
  uvec4 words_2 = joints_words(a + 8);
  uvec4 words_3 = joints_words(a + 12);
  return mat4(
    vec4(
      uintBitsToFloat(words.x),
      uintBitsToFloat(words.y),
      uintBitsToFloat(words.z),
      uintBitsToFloat(words.w)
    ),
    vec4(
      uintBitsToFloat(words_1.x),
      uintBitsToFloat(words_1.y),
      uintBitsToFloat(words_1.z),
      uintBitsToFloat(words_1.w)
    ),
    vec4(
      uintBitsToFloat(words_2.x),
      uintBitsToFloat(words_2.y),
      uintBitsToFloat(words_2.z),
      uintBitsToFloat(words_2.w)
    ),
    vec4(
      uintBitsToFloat(words_3.x),
      uintBitsToFloat(words_3.y),
      uintBitsToFloat(words_3.z),
      uintBitsToFloat(words_3.w)
    )
  );
}

vec3 transformPoint(mat4 m, vec3 point) {
  vec4 moved = m * vec4(point, 1.0);
  return moved.xyz / moved.w;
}

mat3 inverse3(mat3 m) {
  mat3 cofactors = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
  return transpose(cofactors) * (1.0 / dot(cofactors[2], m[2]));
}

// Like normalize, but leaves a vector of no length alone.
vec3 unit(vec3 v) {
  return v * inversesqrt(max(dot(v, v), 1e-36));
}

Varyings Vertex_posed(Vertex vertex, int firstJoint, mat4 viewProjection) {
  mat4 pose = joints_load((firstJoint + int(vertex.joints.x)) * 16) * vertex.weights.x;
  for (int i = 1; i < 4; i++) {
    pose += joints_load((firstJoint + int(vertex.joints[i])) * 16) * vertex.weights[i];
  }
  vec3 world = transformPoint(pose, vertex.position);
  mat3 linear = mat3(pose);
  return Varyings(
    viewProjection * vec4(world, 1.0),
    world,
    unit(vertex.normal * inverse3(linear)),
    vec4(unit(linear * vertex.tangent.xyz), vertex.tangent.w * sign(determinant(linear))),
    vec4(vertex.uv, vertex.secondUv),
    vertex.color
  );
}

void main() {
  Vertex in_ = Vertex(a_position, a_normal, a_tangent, a_uv, a_secondUv, a_color, a_joints, a_weights);
  Varyings result = Vertex_posed(in_, params.firstJoint, view.camera.viewProjection);
  gl_Position = toClipSpace(result.clip);
  gl_PointSize = 1.0;
  v_world = result.world;
  v_normal = result.normal;
  v_tangent = result.tangent;
  v_uvs = result.uvs;
  v_color = result.color;
}
