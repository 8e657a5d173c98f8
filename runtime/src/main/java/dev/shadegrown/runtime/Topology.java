package dev.shadegrown.runtime;

/** What a run of vertices forms. In a strip, the index -1 starts a new one. */
public enum Topology {
  /** A point for each vertex. */
  POINT_LIST,
  /** A line for each two vertices. */
  LINE_LIST,
  /** A line from each vertex to the next. */
  LINE_STRIP,
  /** A triangle for each three vertices. */
  TRIANGLE_LIST,
  /** A triangle from each vertex and the two before it. */
  TRIANGLE_STRIP
}
