/** Runs shaders on a GPU. */
module dev.shadegrown.runtime {
  requires transitive dev.shadegrown;
  requires transitive dev.shadegrown.std;
  requires transitive java.desktop;
  requires static org.jspecify;
  requires static org.lwjgl.glfw;

  exports dev.shadegrown.runtime;
  exports dev.shadegrown.runtime.parallel;
}
