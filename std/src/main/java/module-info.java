/** Random numbers, noise, signed distances and colour spaces for shaders. */
module dev.shadegrown.std {
  requires transitive dev.shadegrown;
  requires static org.jspecify;

  exports dev.shadegrown.std;
}
