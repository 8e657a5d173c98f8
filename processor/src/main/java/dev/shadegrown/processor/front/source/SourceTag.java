package dev.shadegrown.processor.front.source;

import dev.shadegrown.processor.diagnostic.Explained;
import dev.shadegrown.processor.diagnostic.Tag;

/** What can go wrong before any shader code is read. */
public enum SourceTag implements Tag {
  @Explained(
      what = "Code that a shader reaches does not compile as Java.",
      fix = "Fix the Java error, which follows in javac's own words.")
  JAVAC,
  @Explained(
      what = "The build handed over a shader as a class file, without its source.",
      fix = "Compile it from its `.java` file.")
  CLASS_FILE_ONLY,
  @Explained(
      what = "A shader, a group or a library is written in Kotlin, whose code javac cannot read.",
      fix = "Write it in Java, and use it from Kotlin.")
  KOTLIN,
  @Explained(
      what = "Shader code relies on Lombok's `@Cleanup`, `@ExtensionMethod` or `@Delegate`.",
      fix = "Write the call that Lombok would make.")
  LOMBOK,
  @Explained(
      what = "A `@Shader` is declared inside a method.",
      fix = "Make it a top-level or a member class.")
  LOCAL_SHADER,
  @Explained(
      what =
          "A shader uses a member of a library that only the JVM can run, so the jar omits its"
              + " source.",
      fix = "Run it on the host and pass the result in, or mark its class `@ShaderLibrary`.")
  HOST_CODE,
  @Explained(
      what = "A library was built by a newer Shadegrown, whose format this one cannot read.",
      fix = "Upgrade shadegrown-processor.")
  LIBRARY_FORMAT
}
