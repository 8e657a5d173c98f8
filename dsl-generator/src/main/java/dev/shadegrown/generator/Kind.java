package dev.shadegrown.generator;

/** The component types of vectors, with their spellings. */
enum Kind {
  FLOAT("float", "", "f32", "f", "float", "floats"),
  INT("int", "I", "i32", "i", "int", "ints"),
  UINT("int", "U", "u32", "u", "uint", "unsigned integers, each held in the bits of an int"),
  BOOL("boolean", "B", "bool", "<bool>", "bool", "booleans");

  final String java;
  final String prefix;
  final String wgsl;
  final String wgslSuffix;
  final String glsl;
  final String prose;

  Kind(String java, String prefix, String wgsl, String wgslSuffix, String glsl, String prose) {
    this.java = java;
    this.prefix = prefix;
    this.wgsl = wgsl;
    this.wgslSuffix = wgslSuffix;
    this.glsl = glsl;
    this.prose = prose;
  }
}
