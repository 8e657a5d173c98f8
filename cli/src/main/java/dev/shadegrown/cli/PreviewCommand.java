package dev.shadegrown.cli;

import dev.shadegrown.Vec2;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

@Command(
    name = "preview",
    description = "Show a full-screen fragment shader, and reload it whenever it is saved.",
    footer = "%nThe shader may have the components float time, Vec2 size and Vec2 mouse.")
final class PreviewCommand extends GpuCommand {
  @Parameters(
      paramLabel = "FILE.java",
      description = "A file with a @Shader that has a @FragmentEntry.")
  private Path file = Path.of("");

  @Option(
      names = {"-o", "--output", "--png"},
      paramLabel = "FILE.png",
      description = "Write one picture, and open no window.")
  private @Nullable Path output;

  @Option(names = "--watch", description = "With -o, write the picture again after each save.")
  private boolean watch;

  @Option(
      names = "--size",
      paramLabel = "WxH",
      converter = Pair.class,
      description = "In pixels; 800x600 if not given.")
  private Vec2 size = new Vec2(800, 600);

  @Option(names = "--time", paramLabel = "SECONDS", description = "The time to start at.")
  private float time;

  @Option(
      names = "--mouse",
      paramLabel = "X,Y",
      converter = Pair.class,
      description = "With -o, the mouse's position.")
  private Vec2 mouse = new Vec2(0, 0);

  @Mixin private CompilerOptions options = new CompilerOptions();

  @Override
  int execute() throws IOException {
    InputFile.read(file); // a wrong name is no mistake that a save could fix
    if (size.x() < 1 || size.y() < 1) {
      throw new UserError("--size must be at least 1x1");
    }
    PreviewCompiler compiler = new PreviewCompiler(file, options);
    Path png = output;
    try (Gpu gpu = Gpu.open()) {
      if (png == null) {
        new PreviewWindow(gpu, time).show(compiler, file.toString(), size);
      } else if (watch) {
        compiler.reloader(shader -> save(gpu, shader, png)).run();
      } else {
        save(gpu, compiler.compile(), png);
      }
    }
    return 0;
  }

  private void save(Gpu gpu, PreviewShader shader, Path png) {
    try (var picture = gpu.texture(GpuFormat.RGBA8_UNORM, (int) size.x(), (int) size.y())) {
      shader.draw(gpu, picture.clear(0, 0, 0, 1), new PreviewInputs.Moment(time, 0, size, mouse));
      picture.save(png);
    } catch (IllegalArgumentException e) {
      throw new UserError(String.valueOf(e.getMessage()));
    }
  }

  /** Reads {@code 800x600} or {@code 800,600}. */
  static final class Pair implements picocli.CommandLine.ITypeConverter<Vec2> {
    @Override
    public Vec2 convert(String text) {
      Matcher pair = Pattern.compile("(\\d+)[xX,](\\d+)").matcher(text);
      if (!pair.matches()) {
        throw new TypeConversionException("write two whole numbers, as in 800x600 or 800,600");
      }
      return new Vec2(Float.parseFloat(pair.group(1)), Float.parseFloat(pair.group(2)));
    }
  }
}
