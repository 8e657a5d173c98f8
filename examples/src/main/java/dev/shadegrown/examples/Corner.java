package dev.shadegrown.examples;

import static dev.shadegrown.Builtins.vec2;
import static dev.shadegrown.Builtins.vec4;

import dev.shadegrown.ClipPosition;
import dev.shadegrown.Vec2;
import dev.shadegrown.Vec4;

/** A corner of the one triangle that covers the screen, which spans -1 to 1 with y up. */
record Corner(@ClipPosition Vec4 clip, Vec2 screen) {
  static Corner of(int vertex) {
    Vec2 screen = vec2(vertex == 1 ? 3 : -1, vertex == 2 ? 3 : -1);
    return new Corner(vec4(screen, 1, 1), screen);
  }
}
