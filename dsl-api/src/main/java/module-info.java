/** What shaders are written with, and the reflection that describes them. */
@SuppressWarnings("module") // The runtime is built after this module.
module dev.shadegrown {
  requires static java.desktop;
  requires static org.jspecify;

  exports dev.shadegrown;
  exports dev.shadegrown.generated;
  exports dev.shadegrown.reflect;
  exports dev.shadegrown.internal to
      dev.shadegrown.processor,
      dev.shadegrown.runtime;
  exports dev.shadegrown.internal.cpu to
      dev.shadegrown.runtime;
}
