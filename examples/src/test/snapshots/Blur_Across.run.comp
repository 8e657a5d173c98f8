#version 310 es
// Colours are weighed by their alpha, so that what is transparent does not bleed.

precision highp float;
precision highp int;
layout(local_size_x = 8, local_size_y = 8) in;

layout(std430, binding = 0) readonly buffer WeightsBlock {
  float weights[];
};
uniform highp sampler2D source;
layout(rgba16f, binding = 0) writeonly uniform highp image2D target_;
layout(std140) uniform Params {
  ivec2 count;
  ivec2 origin;
} params;

vec4 prepare(vec4 c) {
  return vec4(c.xyz * c.w, c.w);
}

// Sums the texels along a line. Those past the edge repeat the last.
vec4 convolve(ivec2 pixel, ivec2 step) {
  vec4 sum = vec4(0.0);
  for (int i = 0; i < weights.length(); i++) {
    ivec2 texel = clamp(pixel + step * (i - weights.length() / 2), ivec2(0), textureSize(source, 0) - 1);
    sum += prepare(texelFetch(source, texel, 0)) * weights[i];
  }
  return sum;
}

void main() {
  ivec2 pixel = params.origin + ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, params.count))) {
    return;
  }
  imageStore(target_, pixel, convolve(pixel, ivec2(1, 0)));
}
