#version 300 es

precision highp float;
precision highp int;

// Where a scene is seen from. It is a plain value, and its methods run in shaders and on the JVM.
struct Camera {
  mat4 viewProjection;
  mat4 inverse;
  vec3 eye;
};

struct Varyings {
  vec4 clip;
  vec3 world;
  vec3 normal;
  vec4 tangent;
  vec4 uvs;
  vec4 color;
};

// How one point of a surface reflects light towards the eye.
struct Surface {
  vec3 diffuse;
  vec3 specular;
  float roughness;
  vec3 normal;
  vec3 toEye;
};

// What changes from frame to frame.
struct ViewValue {
  Camera camera;
  mat4 sunView;
  vec3 toSun;
  vec3 sunlight;
};

layout(std140) uniform View {
  Camera camera;
  mat4 sunView;
  vec3 toSun;
  vec3 sunlight;
} view;
uniform highp samplerCube lights_sky;
uniform highp sampler2D lights_shadows;
uniform highp sampler2DShadow lights_shadows_lights_nearer;
uniform highp sampler2D material_colorMap_image;
uniform highp sampler2D material_metallicRoughnessMap_image;
uniform highp sampler2D material_normalMap_image;
uniform highp sampler2D material_occlusionMap_image;
uniform highp sampler2D material_emissionMap_image;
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
layout(location = 0) out vec4 out_color;

const float PI_F = 3.1415927;

// The fragment's position, with y running down from the top.
vec4 fragCoord() {
  return vec4(gl_FragCoord.x, flipY != 0.0 || targetHeight == 0.0 ? gl_FragCoord.y : targetHeight - gl_FragCoord.y, gl_FragCoord.zw);
}

vec3 transformPoint(mat4 m, vec3 point) {
  vec4 moved = m * vec4(point, 1.0);
  return moved.xyz / moved.w;
}

// Like normalize, but leaves a vector of no length alone.
vec3 unit(vec3 v) {
  return v * inversesqrt(max(dot(v, v), 1e-36));
}

vec2 Layer_place(vec4 uvs) {
  return bool(params.material_normalMap_secondSet) ? uvs.zw : uvs.xy;
}

vec4 Layer_at(vec4 uvs) {
  return texture(material_normalMap_image, Layer_place(uvs));
}

// The normal that the normal map makes of the mesh's own.
vec3 Material_bend(vec3 normal, Varyings in_) {
  vec3 local = (Layer_at(in_.uvs).xyz * 2.0 + (-1.0)) * vec3(params.material_normalScale, params.material_normalScale, 1.0);
  vec2 uv = Layer_place(in_.uvs);
  vec3 across = cross(normal, dFdy(in_.world) * (flipY != 0.0 ? 1.0 : -1.0));
  vec3 down = cross(dFdx(in_.world), normal);
  vec3 tangent = (across * dFdx(uv).x) + down * (dFdy(uv) * (flipY != 0.0 ? 1.0 : -1.0)).x;
  vec3 bitangent = -((across * dFdx(uv).y) + down * (dFdy(uv) * (flipY != 0.0 ? 1.0 : -1.0)).y);
  float flip = -sign(dot(normal, cross(dFdx(in_.world), dFdy(in_.world) * (flipY != 0.0 ? 1.0 : -1.0))));
  if (!(in_.tangent.w == 0.0)) {
    tangent = in_.tangent.xyz;
    bitangent = cross(normal, tangent) * in_.tangent.w;
    flip = 1.0;
  }
  vec3 tilt = (unit(tangent) * local.x) + unit(bitangent) * local.y;
  return normalize((normal * local.z) + tilt * flip);
}

vec2 Layer_place_1(vec4 uvs) {
  return bool(params.material_colorMap_secondSet) ? uvs.zw : uvs.xy;
}

vec4 Layer_at_1(vec4 uvs) {
  return texture(material_colorMap_image, Layer_place_1(uvs));
}

vec4 Material_baseColor(Varyings in_) {
  return params.material_color * in_.color * Layer_at_1(in_.uvs);
}

vec2 Layer_place_2(vec4 uvs) {
  return bool(params.material_metallicRoughnessMap_secondSet) ? uvs.zw : uvs.xy;
}

vec4 Layer_at_2(vec4 uvs) {
  return texture(material_metallicRoughnessMap_image, Layer_place_2(uvs));
}

vec2 Layer_place_3(vec4 uvs) {
  return bool(params.material_occlusionMap_secondSet) ? uvs.zw : uvs.xy;
}

vec4 Layer_at_3(vec4 uvs) {
  return texture(material_occlusionMap_image, Layer_place_3(uvs));
}

vec2 Layer_place_4(vec4 uvs) {
  return bool(params.material_emissionMap_secondSet) ? uvs.zw : uvs.xy;
}

vec4 Layer_at_4(vec4 uvs) {
  return texture(material_emissionMap_image, Layer_place_4(uvs));
}

Surface Surface_of(vec3 color, float metallic, float roughness, vec3 normal, vec3 toEye) {
  return Surface(
    color * (1.0 - metallic),
    mix(vec3(0.04), color, metallic),
    clamp(roughness, 0.05, 1.0),
    normal,
    toEye
  );
}

// How much of the sun reaches a point, given as the sun sees it.
float Lights_unshadowed(vec3 seen) {
  vec2 uv = seen.xy * vec2(0.5, -0.5) + 0.5;
  float lit = 0.0;
  for (int tap = 0; tap < 9; tap++) {
    vec2 step = vec2(float(tap % 3 - 1), float(tap / 3 - 1)) / vec2(textureSize(lights_shadows, 0));
    lit += textureLod(lights_shadows_lights_nearer, vec3(uv + step * 1.5, min(seen.z, 1.0)), 0.0);
  }
  return lit / 9.0;
}

float Surface_facing(Surface surface) {
  return max(dot(surface.normal, surface.toEye), 0.001);
}

// GGX's density of the microfacets at an angle to the normal, where spread is roughness to the
// fourth.
float facets(float cosine, float spread) {
  float slope = mix(1.0, spread, cosine * cosine);
  return spread / (PI_F * max(slope * slope, 1e-14));
}

// Of a light of strength 1: GGX's microfacets, with Smith's masking and Schlick's Fresnel term.
vec3 Surface_fromLight(Surface surface, vec3 toLight) {
  vec3 halfway = unit(toLight + surface.toEye);
  float lit = clamp(dot(surface.normal, toLight), 0.0, 1.0);
  float seen = Surface_facing(surface);
  float spread = pow(surface.roughness, 4.0);
  float masking = 0.5 / (lit * sqrt(mix(seen * seen, 1.0, spread)) + seen * sqrt(mix(lit * lit, 1.0, spread)));
  vec3 fresnel = mix(
    surface.specular,
    vec3(1.0),
    pow(1.0 - clamp(dot(surface.toEye, halfway), 0.0, 1.0), 5.0)
  );
  float facets_1 = facets(clamp(dot(surface.normal, halfway), 0.0, 1.0), spread);
  return mix(surface.diffuse / PI_F, vec3(facets_1 * masking), fresnel) * lit;
}

vec3 Lights_skylight(vec3 direction, float roughness) {
  return textureLod(lights_sky, direction, roughness * 5.0).xyz;
}

// Of the sky, with Karis's fit to the integral of the specular term.
vec3 Surface_fromSky(Surface surface) {
  vec4 fit = vec4(-1.0, -0.0275, -0.572, 0.022) * (vec4(surface.roughness)) + vec4(1.0, 0.0425, 1.04, -0.04);
  float edge = min(fit.x * fit.x, exp2(-9.28 * Surface_facing(surface))) * fit.x + fit.y;
  vec3 mirrored = surface.specular * (fit.z - 1.04 * edge) + (fit.w + 1.04 * edge);
  vec3 reflection = Lights_skylight(reflect(-surface.toEye, surface.normal), surface.roughness);
  return mix(surface.diffuse * Lights_skylight(surface.normal, 1.0), reflection, mirrored);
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
  Varyings in_ = Varyings(fragCoord(), v_world, v_normal, v_tangent, v_uvs, v_color);
  bool front = gl_FrontFacing;
  ViewValue view_1 = ViewValue(view.camera, view.sunView, view.toSun, view.sunlight);
  vec3 toEye = normalize(view_1.camera.eye - in_.world);
  vec3 flat_ = unit(cross(dFdy(in_.world) * (flipY != 0.0 ? 1.0 : -1.0), dFdx(in_.world))) * float(front ? 1 : -1);
  vec3 smooth_ = length(in_.normal) > 0.0 ? in_.normal : (length(flat_) > 0.5 ? flat_ : toEye);
  vec3 normal = Material_bend(normalize(smooth_), in_) * float(front ? 1 : -1);
  vec4 color = Material_baseColor(in_);
  vec4 finish = Layer_at_2(in_.uvs);
  float open = mix(1.0, Layer_at_3(in_.uvs).x, params.material_occlusion);
  vec3 emitted = params.material_emission * Layer_at_4(in_.uvs).xyz;
  if (color.w < params.material_cutoff) {
    discard;
  }
  Surface surface = Surface_of(
    color.xyz,
    params.material_metallic * finish.z,
    params.material_roughness * finish.y,
    normal,
    toEye
  );
  float step = (front ? 6.0 : -6.0) / float(textureSize(lights_shadows, 0).x);
  vec3 above = in_.world + normalize(smooth_) * step;
  float sun = Lights_unshadowed(transformPoint(view_1.sunView, above));
  vec3 light = (emitted + (Surface_fromLight(surface, view_1.toSun) * view_1.sunlight) * sun) + Surface_fromSky(surface) * open;
  out_color = vec4(display(light).xyz, bool(params.material_blended) ? clamp(color.w, 0.0, 1.0) : 1.0);
}
