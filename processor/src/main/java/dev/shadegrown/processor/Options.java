package dev.shadegrown.processor;

import dev.shadegrown.processor.emit.web.NpmPackage;
import dev.shadegrown.processor.lower.glsl.GlslOptions;
import dev.shadegrown.processor.print.Style;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The processor's {@code -A} options.
 *
 * @param layouts whether to print each buffer's layout, with its padding
 * @param schedules whether to print each entry's schedules, or what ruled them out
 * @param inputs whether to write {@code Name.inputs}, which tells the previewer what values to give
 * @param wgslWatched whether the build compiles again by itself when a WGSL file changes
 * @param trace whether an internal failure shows its stack trace
 * @param export the folder of the web export
 * @param npm the package that the export is
 * @param validate whether the IR is validated after each pass; by default, if assertions are on, as
 *     they are in tests
 * @param dump the folder that gets each shader's IR after each pass
 */
record Options(
    GlslOptions glsl,
    Style style,
    boolean layouts,
    boolean schedules,
    boolean inputs,
    boolean wgslWatched,
    boolean trace,
    @Nullable String export,
    @Nullable NpmPackage npm,
    boolean validate,
    @Nullable String dump) {
  private static final String GLSL = "shadegrown.glsl";
  private static final String VERSION_LINE = "shadegrown.glslVersionLine";
  private static final String MINIFY = "shadegrown.minify";
  private static final String LAYOUTS = "shadegrown.layouts";
  private static final String SCHEDULES = "shadegrown.schedules";
  private static final String INPUTS = "shadegrown.previewInputs";
  private static final String WGSL_WATCHED = "shadegrown.wgslWatched";
  private static final String EXPORT = "shadegrown.export";
  private static final String NPM = "shadegrown.npm";
  private static final String TRACE = "shadegrown.trace";
  private static final String VALIDATE = "shadegrown.validate";
  private static final String DUMP = "shadegrown.dump";

  static final Set<String> NAMES =
      Set.of(
          VALIDATE,
          DUMP,
          GLSL,
          VERSION_LINE,
          MINIFY,
          LAYOUTS,
          SCHEDULES,
          INPUTS,
          WGSL_WATCHED,
          TRACE,
          EXPORT,
          NPM);

  /** Reads the options; a value that means nothing is told to {@code refuse}. */
  static Options of(Map<String, String> given, Consumer<String> refuse) {
    String dialect = Objects.requireNonNullElse(given.get(GLSL), "es");
    GlslOptions glsl = GlslOptions.parse(dialect, flag(given, VERSION_LINE, true, refuse));
    if (glsl == null) {
      refuse.accept("-A" + GLSL + " takes " + GlslOptions.CHOICES + ", not " + dialect);
    }
    return new Options(
        Objects.requireNonNullElse(glsl, GlslOptions.DEFAULT),
        flag(given, MINIFY, false, refuse) ? Style.MINIFIED : Style.READABLE,
        flag(given, LAYOUTS, false, refuse),
        flag(given, SCHEDULES, false, refuse),
        flag(given, INPUTS, false, refuse),
        flag(given, WGSL_WATCHED, false, refuse),
        flag(given, TRACE, false, refuse),
        folder(given, EXPORT, "web/shaders", refuse),
        given.containsKey(NPM) ? npm(given, refuse) : null,
        flag(given, VALIDATE, Options.class.desiredAssertionStatus(), refuse),
        folder(given, DUMP, "target/ir", refuse));
  }

  private static @Nullable NpmPackage npm(Map<String, String> given, Consumer<String> refuse) {
    String specifier = Objects.requireNonNullElse(given.get(NPM), "");
    NpmPackage npm = NpmPackage.parse(specifier);
    if (npm == null) {
      refuse.accept("-A" + NPM + " takes " + NpmPackage.FORM + ", not '" + specifier + "'");
    } else if (!given.containsKey(EXPORT)) {
      refuse.accept("-A" + NPM + " needs a folder for the package; add -A" + EXPORT + "=DIR");
    }
    return npm;
  }

  private static @Nullable String folder(
      Map<String, String> given, String name, String example, Consumer<String> refuse) {
    String folder = Objects.requireNonNullElse(given.get(name), "");
    if (given.containsKey(name) && folder.isBlank()) {
      refuse.accept("-A" + name + " takes a folder, as in -A" + name + "=" + example);
    }
    return folder.isBlank() ? null : folder;
  }

  private static boolean flag(
      Map<String, String> given, String name, boolean absent, Consumer<String> refuse) {
    if (!given.containsKey(name)) {
      return absent;
    }
    String value = Objects.requireNonNullElse(given.get(name), "true").toLowerCase(Locale.ROOT);
    if (!value.equals("true") && !value.equals("false")) {
      refuse.accept("-A" + name + " takes true or false, not " + given.get(name));
    }
    return value.equals("true");
  }
}
