package dev.shadegrown.processor.lower.glsl;

/** A version of GLSL. */
public enum Dialect {
  ES_300("300 es", "GLSL ES 3.00"),
  ES_310("310 es", "GLSL ES 3.10"),
  DESKTOP_330("330 core", "GLSL 3.30"),
  DESKTOP_430("430 core", "GLSL 4.30");

  private final String version;
  private final String title;

  Dialect(String version, String title) {
    this.version = version;
    this.title = title;
  }

  /** What follows {@code #version}. */
  public String version() {
    return version;
  }

  boolean es() {
    return this == ES_300 || this == ES_310;
  }

  /** Whether it has compute shaders, storage buffers, images and arrays of arrays. */
  boolean computes() {
    return this == ES_310 || this == DESKTOP_430;
  }

  @Override
  public String toString() {
    return title;
  }
}
