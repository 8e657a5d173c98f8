package dev.shadegrown.examples;

import static dev.shadegrown.Builtins.PI_F;
import static dev.shadegrown.Builtins.TAU_F;
import static dev.shadegrown.Builtins.clamp;
import static dev.shadegrown.Builtins.cos;
import static dev.shadegrown.Builtins.cross;
import static dev.shadegrown.Builtins.normalize;
import static dev.shadegrown.Builtins.sin;
import static dev.shadegrown.Builtins.vec2;
import static dev.shadegrown.Builtins.vec3;

import dev.shadegrown.Vec2;
import dev.shadegrown.Vec3;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Triangles for the examples, made from formulas. Their fronts run counter-clockwise. */
record Mesh(Vertex[] vertices, int[] indices) {
  record Vertex(Vec3 position, Vec3 normal, Vec2 uv) {}

  record OnGpu(GpuBuffer<Vertex[]> vertices, GpuBuffer<int[]> indices) {}

  OnGpu upload(Gpu gpu) {
    return new OnGpu(gpu.buffer(vertices), gpu.buffer(indices));
  }

  /** A sheet in space, for u and v from 0 to 1. */
  interface Sheet {
    Vec3 at(float u, float v);
  }

  static Mesh of(int columns, int rows, Sheet sheet) {
    List<Vertex> vertices = new ArrayList<>();
    IntStream.Builder indices = IntStream.builder();
    for (int row = 0; row <= rows; row++) {
      for (int column = 0; column <= columns; column++) {
        if (row < rows && column < columns) {
          int i = vertices.size();
          int above = i + columns + 1;
          indices.add(i).add(i + 1).add(above + 1).add(i).add(above + 1).add(above);
        }
        float u = (float) column / columns;
        float v = (float) row / rows;
        vertices.add(new Vertex(sheet.at(u, v), normal(sheet, u, v), vec2(u, v)));
      }
    }
    return new Mesh(vertices.toArray(Vertex[]::new), indices.build().toArray());
  }

  private static Vec3 normal(Sheet sheet, float u, float v) {
    float h = 0.001f;
    float offPole = clamp(v, 2 * h, 1 - 2 * h);
    Vec3 along = sheet.at(u + h, offPole).sub(sheet.at(u - h, offPole));
    Vec3 up = sheet.at(u, offPole + h).sub(sheet.at(u, offPole - h));
    return normalize(cross(along, up));
  }

  /** A ball of radius 1. */
  static Mesh sphere() {
    return of(48, 24, (u, v) -> around(u).mul(sin(PI_F * v)).withY(-cos(PI_F * v)));
  }

  /** A cube from -1 to 1. */
  static Mesh cube() {
    List<Vertex> vertices = new ArrayList<>();
    IntStream.Builder indices = IntStream.builder();
    for (Vec3 axis : List.of(vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1))) {
      for (Vec3 out : List.of(axis, axis.negate())) {
        Vec3 along = out.zxy();
        Vec3 up = cross(out, along);
        Mesh face = of(1, 1, (u, v) -> out.add(along.mul(2 * u - 1)).add(up.mul(2 * v - 1)));
        Arrays.stream(face.indices).forEach(i -> indices.add(i + vertices.size()));
        vertices.addAll(List.of(face.vertices));
      }
    }
    return new Mesh(vertices.toArray(Vertex[]::new), indices.build().toArray());
  }

  /** A trefoil knot about 1.3 in radius, which faces along z. */
  static Mesh knot() {
    return of(
        192,
        24,
        (u, v) -> {
          Vec3 centre = trefoil(u);
          Vec3 tangent = normalize(trefoil(u + 0.01f).sub(trefoil(u - 0.01f)));
          Vec3 side = normalize(cross(tangent, vec3(0, 0, 1)));
          Vec3 out = side.mul(cos(TAU_F * v)).add(cross(side, tangent).mul(sin(TAU_F * v)));
          return centre.add(out.mul(0.22f));
        });
  }

  private static Vec3 trefoil(float turn) {
    return around(2 * turn)
        .xzy()
        .mul(0.75f + 0.33f * cos(3 * TAU_F * turn))
        .withZ(0.36f * sin(3 * TAU_F * turn));
  }

  /** A point on the circle of radius 1 about the y axis. */
  static Vec3 around(float turn) {
    return vec3(sin(TAU_F * turn), 0, cos(TAU_F * turn));
  }
}
