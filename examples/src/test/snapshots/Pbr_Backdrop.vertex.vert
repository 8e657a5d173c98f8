#version 300 es

precision highp float;
precision highp int;

// A corner of the one triangle that covers the screen, which spans -1 to 1 with y up.
struct Corner {
  vec4 clip;
  vec2 screen;
};

// 0 to draw on the screen, 1 to draw into a texture.
uniform float flipY;
// 1 if clip z runs from 0, as in WebGPU; 0 if from -w.
uniform float zeroToOneDepth;

out vec2 v_screen;

// GL clips z at -w, not 0, and its textures are drawn upside down.
vec4 toClipSpace(vec4 a) {
  return vec4(a.x, flipY != 0.0 ? -a.y : a.y, zeroToOneDepth != 0.0 ? 2.0 * a.z - a.w : a.z, a.w);
}

Corner Corner_of(int vertex) {
  vec2 screen = vec2(float(vertex == 1 ? 3 : -1), float(vertex == 2 ? 3 : -1));
  return Corner(vec4(screen, 1.0, 1.0), screen);
}

void main() {
  int index = gl_VertexID;
  Corner result = Corner_of(index);
  gl_Position = toClipSpace(result.clip);
  gl_PointSize = 1.0;
  v_screen = result.screen;
}
