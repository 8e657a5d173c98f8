// Where a scene is seen from. It is a plain value, and its methods run in shaders and on the JVM.
struct Camera {
  viewProjection: mat4x4f,
  inverse: mat4x4f,
  eye: vec3f,
}

// What changes from frame to frame.
struct View {
  camera: Camera,
  sunView: mat4x4f,
  toSun: vec3f,
  sunlight: vec3f,
}

struct Params {
  material_color: vec4f,
  material_colorMap_secondSet: u32,
  material_metallic: f32,
  material_roughness: f32,
  material_metallicRoughnessMap_secondSet: u32,
  material_normalScale: f32,
  material_normalMap_secondSet: u32,
  material_occlusion: f32,
  material_occlusionMap_secondSet: u32,
  material_emission: vec3f,
  material_emissionMap_secondSet: u32,
  // the alpha below which there is no surface
  material_cutoff: f32,
  // whether alpha is also how much it covers
  material_blended: u32,
  firstJoint: i32,
}

// A mesh with no skin has one joint, which is its node.
struct Vertex {
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
  @location(2) tangent: vec4f,
  @location(3) uv: vec2f,
  @location(4) secondUv: vec2f,
  @location(5) color: vec4f,
  @location(6) joints: vec4u,
  @location(7) weights: vec4f,
}

struct Varyings {
  @builtin(position) clip: vec4f,
  @location(0) world: vec3f,
  @location(1) normal: vec3f,
  @location(2) tangent: vec4f,
  @location(3) uvs: vec4f,
  @location(4) color: vec4f,
}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var lights_sky: texture_cube<f32>;
@group(0) @binding(2) var lights_linear: sampler;
@group(0) @binding(3) var lights_shadows: texture_depth_2d;
@group(0) @binding(4) var lights_nearer: sampler_comparison;
@group(0) @binding(5) var<storage, read> joints: array<mat4x4f>;
@group(1) @binding(0) var material_colorMap_image: texture_2d<f32>;
@group(1) @binding(1) var material_colorMap_sampler: sampler;
@group(1) @binding(2) var material_metallicRoughnessMap_image: texture_2d<f32>;
@group(1) @binding(3) var material_metallicRoughnessMap_sampler: sampler;
@group(1) @binding(4) var material_normalMap_image: texture_2d<f32>;
@group(1) @binding(5) var material_normalMap_sampler: sampler;
@group(1) @binding(6) var material_occlusionMap_image: texture_2d<f32>;
@group(1) @binding(7) var material_occlusionMap_sampler: sampler;
@group(1) @binding(8) var material_emissionMap_image: texture_2d<f32>;
@group(1) @binding(9) var material_emissionMap_sampler: sampler;
@group(1) @binding(10) var<uniform> params: Params;

fn transformPoint(m: mat4x4f, point: vec3f) -> vec3f {
  let moved = m * vec4f(point, 1.0);
  return moved.xyz / moved.w;
}

fn inverse3(m: mat3x3f) -> mat3x3f {
  let cofactors = mat3x3f(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
  return transpose(cofactors) * (1.0 / dot(cofactors[2], m[2]));
}

// Like normalize, but leaves a vector of no length alone.
fn unit(v: vec3f) -> vec3f {
  return v * inverseSqrt(max(dot(v, v), 1e-36));
}

fn Vertex_posed(vertex: Vertex, firstJoint: i32, viewProjection: mat4x4f) -> Varyings {
  var pose = joints[firstJoint + i32(vertex.joints.x)] * vertex.weights.x;
  for (var i = 1; i < 4; i++) {
    pose += joints[firstJoint + i32(vertex.joints[i])] * vertex.weights[i];
  }
  let world = transformPoint(pose, vertex.position);
  let linear = mat3x3f(pose[0].xyz, pose[1].xyz, pose[2].xyz);
  return Varyings(
    viewProjection * vec4f(world, 1.0),
    world,
    unit(vertex.normal * inverse3(linear)),
    vec4f(unit(linear * vertex.tangent.xyz), vertex.tangent.w * sign(determinant(linear))),
    vec4f(vertex.uv, vertex.secondUv),
    vertex.color
  );
}

fn Layer_place(uvs: vec4f) -> vec2f {
  return select(uvs.xy, uvs.zw, bool(params.material_colorMap_secondSet));
}

fn Layer_at(uvs: vec4f) -> vec4f {
  return textureSample(material_colorMap_image, material_colorMap_sampler, Layer_place(uvs));
}

fn Material_baseColor(in_: Varyings) -> vec4f {
  return params.material_color * in_.color * Layer_at(in_.uvs);
}

@vertex
fn vertex(in_: Vertex) -> Varyings {
  return Vertex_posed(in_, params.firstJoint, view.sunView);
}

@fragment
fn fragment(in_: Varyings) {
  if Material_baseColor(in_).w < select(params.material_cutoff, 0.5, bool(params.material_blended)) {
    discard;
  }
}
