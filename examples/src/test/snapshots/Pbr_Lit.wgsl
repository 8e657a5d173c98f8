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

// How one point of a surface reflects light towards the eye.
struct Surface {
  diffuse: vec3f,
  specular: vec3f,
  roughness: f32,
  normal: vec3f,
  toEye: vec3f,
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

const PI_F: f32 = 3.1415927;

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
  return select(uvs.xy, uvs.zw, bool(params.material_normalMap_secondSet));
}

fn Layer_at(uvs: vec4f) -> vec4f {
  return textureSample(material_normalMap_image, material_normalMap_sampler, Layer_place(uvs));
}

// The normal that the normal map makes of the mesh's own.
fn Material_bend(normal: vec3f, in_: Varyings) -> vec3f {
  let local = (Layer_at(in_.uvs).xyz * 2.0 + (-1.0)) * vec3f(params.material_normalScale, params.material_normalScale, 1.0);
  let uv = Layer_place(in_.uvs);
  let across = cross(normal, dpdy(in_.world));
  let down = cross(dpdx(in_.world), normal);
  var tangent = (across * dpdx(uv).x) + down * dpdy(uv).x;
  var bitangent = -((across * dpdx(uv).y) + down * dpdy(uv).y);
  var flip = -sign(dot(normal, cross(dpdx(in_.world), dpdy(in_.world))));
  if !(in_.tangent.w == 0.0) {
    tangent = in_.tangent.xyz;
    bitangent = cross(normal, tangent) * in_.tangent.w;
    flip = 1.0;
  }
  let tilt = (unit(tangent) * local.x) + unit(bitangent) * local.y;
  return normalize((normal * local.z) + tilt * flip);
}

fn Layer_place_1(uvs: vec4f) -> vec2f {
  return select(uvs.xy, uvs.zw, bool(params.material_colorMap_secondSet));
}

fn Layer_at_1(uvs: vec4f) -> vec4f {
  return textureSample(material_colorMap_image, material_colorMap_sampler, Layer_place_1(uvs));
}

fn Material_baseColor(in_: Varyings) -> vec4f {
  return params.material_color * in_.color * Layer_at_1(in_.uvs);
}

fn Layer_place_2(uvs: vec4f) -> vec2f {
  return select(uvs.xy, uvs.zw, bool(params.material_metallicRoughnessMap_secondSet));
}

fn Layer_at_2(uvs: vec4f) -> vec4f {
  return textureSample(
    material_metallicRoughnessMap_image,
    material_metallicRoughnessMap_sampler,
    Layer_place_2(uvs)
  );
}

fn Layer_place_3(uvs: vec4f) -> vec2f {
  return select(uvs.xy, uvs.zw, bool(params.material_occlusionMap_secondSet));
}

fn Layer_at_3(uvs: vec4f) -> vec4f {
  return textureSample(
    material_occlusionMap_image,
    material_occlusionMap_sampler,
    Layer_place_3(uvs)
  );
}

fn Layer_place_4(uvs: vec4f) -> vec2f {
  return select(uvs.xy, uvs.zw, bool(params.material_emissionMap_secondSet));
}

fn Layer_at_4(uvs: vec4f) -> vec4f {
  return textureSample(
    material_emissionMap_image,
    material_emissionMap_sampler,
    Layer_place_4(uvs)
  );
}

fn Surface_of(color: vec3f, metallic: f32, roughness: f32, normal: vec3f, toEye: vec3f) -> Surface {
  return Surface(
    color * (1.0 - metallic),
    mix(vec3f(0.04), color, metallic),
    clamp(roughness, 0.05, 1.0),
    normal,
    toEye
  );
}

// How much of the sun reaches a point, given as the sun sees it.
fn Lights_unshadowed(seen: vec3f) -> f32 {
  let uv = seen.xy * vec2f(0.5, -0.5) + 0.5;
  var lit = 0.0;
  for (var tap = 0; tap < 9; tap++) {
    let step = vec2f(f32(tap % 3 - 1), f32(tap / 3 - 1)) / vec2f(vec2i(textureDimensions(lights_shadows)));
    lit += textureSampleCompareLevel(
      lights_shadows,
      lights_nearer,
      uv + step * 1.5,
      min(seen.z, 1.0)
    );
  }
  return lit / 9.0;
}

fn Surface_facing(surface: Surface) -> f32 {
  return max(dot(surface.normal, surface.toEye), 0.001);
}

// GGX's density of the microfacets at an angle to the normal, where spread is roughness to the
// fourth.
fn facets(cosine: f32, spread: f32) -> f32 {
  let slope = mix(1.0, spread, cosine * cosine);
  return spread / (PI_F * max(slope * slope, 1e-14));
}

// Of a light of strength 1: GGX's microfacets, with Smith's masking and Schlick's Fresnel term.
fn Surface_fromLight(surface: Surface, toLight: vec3f) -> vec3f {
  let halfway = unit(toLight + surface.toEye);
  let lit = saturate(dot(surface.normal, toLight));
  let seen = Surface_facing(surface);
  let spread = pow(surface.roughness, 4.0);
  let masking = 0.5 / (lit * sqrt(mix(seen * seen, 1.0, spread)) + seen * sqrt(mix(lit * lit, 1.0, spread)));
  let fresnel = mix(surface.specular, vec3f(1.0), pow(1.0 - saturate(dot(surface.toEye, halfway)), 5.0));
  let facets_1 = facets(saturate(dot(surface.normal, halfway)), spread);
  return mix(surface.diffuse / PI_F, vec3f(facets_1 * masking), fresnel) * lit;
}

fn Lights_skylight(direction: vec3f, roughness: f32) -> vec3f {
  return textureSampleLevel(lights_sky, lights_linear, direction, roughness * 5.0).xyz;
}

// Of the sky, with Karis's fit to the integral of the specular term.
fn Surface_fromSky(surface: Surface) -> vec3f {
  let fit = fma(vec4f(-1.0, -0.0275, -0.572, 0.022), vec4f(surface.roughness), vec4f(1.0, 0.0425, 1.04, -0.04));
  let edge = min(fit.x * fit.x, exp2(-9.28 * Surface_facing(surface))) * fit.x + fit.y;
  let mirrored = surface.specular * (fit.z - 1.04 * edge) + (fit.w + 1.04 * edge);
  let reflection = Lights_skylight(reflect(-surface.toEye, surface.normal), surface.roughness);
  return mix(surface.diffuse * Lights_skylight(surface.normal, 1.0), reflection, mirrored);
}

// Maps light of any brightness to 0 to 1, by Narkowicz's fit of the ACES film curve.
fn aces(linear: vec3f) -> vec3f {
  return saturate(linear * (linear * 2.51 + 0.03) / (linear * (linear * 2.43 + 0.59) + 0.14));
}

// Encodes linear light as sRGB.
fn linearToSrgb(linear: vec3f) -> vec3f {
  return select(
    pow(max(linear, vec3f(0.0031308)), vec3f(0.41666666)) * 1.055 - 0.055,
    linear * 12.92,
    linear <= vec3f(0.0031308)
  );
}

// Turns light of any brightness into a colour for the screen.
fn display(light: vec3f) -> vec4f {
  return vec4f(linearToSrgb(aces(light)), 1.0);
}

@vertex
fn vertex(in_: Vertex) -> Varyings {
  return Vertex_posed(in_, params.firstJoint, view.camera.viewProjection);
}

@fragment
fn fragment(in_: Varyings, @builtin(front_facing) front: bool) -> @location(0) vec4f {
  let view_1 = view;
  let toEye = normalize(view_1.camera.eye - in_.world);
  let flat_ = unit(cross(dpdy(in_.world), dpdx(in_.world))) * f32(select(-1, 1, front));
  let smooth_ = select(select(toEye, flat_, length(flat_) > 0.5), in_.normal, length(in_.normal) > 0.0);
  let normal = Material_bend(normalize(smooth_), in_) * f32(select(-1, 1, front));
  let color = Material_baseColor(in_);
  let finish = Layer_at_2(in_.uvs);
  let open = mix(1.0, Layer_at_3(in_.uvs).x, params.material_occlusion);
  let emitted = params.material_emission * Layer_at_4(in_.uvs).xyz;
  if color.w < params.material_cutoff {
    discard;
  }
  let surface = Surface_of(
    color.xyz,
    params.material_metallic * finish.z,
    params.material_roughness * finish.y,
    normal,
    toEye
  );
  let step = select(-6.0, 6.0, front) / f32(i32(textureDimensions(lights_shadows).x));
  let above = in_.world + normalize(smooth_) * step;
  let sun = Lights_unshadowed(transformPoint(view_1.sunView, above));
  let light = (emitted + (Surface_fromLight(surface, view_1.toSun) * view_1.sunlight) * sun) + Surface_fromSky(surface) * open;
  return vec4f(display(light).xyz, select(1.0, saturate(color.w), bool(params.material_blended)));
}
