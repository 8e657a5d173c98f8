package dev.shadegrown.cli;

import dev.shadegrown.processor.emit.declaration.WgslImport;
import dev.shadegrown.processor.wgsl.WgslException;
import dev.shadegrown.processor.wgsl.WgslFile;
import dev.shadegrown.processor.wgsl.WgslSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "import", description = "Write the Java declaration of a WGSL file, beside a copy.")
final class ImportCommand implements Callable<Integer> {
  private static final Pattern SOURCE_ROOT = Pattern.compile(".*/src/[^/]+/java/(.+)");

  @Parameters(arity = "1..*", paramLabel = "FILE.wgsl", description = "Each gets a class.")
  private List<Path> files = new ArrayList<>();

  @Option(
      names = {"-d", "--directory"},
      required = true,
      paramLabel = "DIR",
      description = "The folder to write to, which is made if need be.")
  private Path directory = Path.of("");

  @Option(
      names = "--package",
      paramLabel = "NAME",
      description = "The class's package; by default that of a folder under src/main/java.")
  private @Nullable String packageName;

  @Option(names = "--name", description = "The class's name; by default the file's.")
  private @Nullable String name;

  @Option(
      names = "--with",
      paramLabel = "FILE.wgsl",
      description = "A file to put ahead of each, such as common code or a vertex shader.")
  private List<Path> common = new ArrayList<>();

  @Option(
      names = "--functions",
      description = "Declare the file's functions for Java shaders to call, and not its entries.")
  private boolean functions;

  @Override
  public Integer call() throws IOException {
    if (Files.isRegularFile(directory)) {
      throw new UserError(directory + " is a file; name a folder for the output");
    }
    if (name != null && (files.size() > 1 || !SourceVersion.isName(name) || name.contains("."))) {
      throw new UserError("--name takes the simple name of one file's class, as in --name Blur");
    }
    String inPackage = packageName != null ? packageName : packageOfDirectory();
    if (!inPackage.isEmpty() && !SourceVersion.isName(inPackage)) {
      throw new UserError(
          inPackage + " is no package name; give one, as in --package demo.shaders");
    }
    int status = 0;
    for (Path file : files) {
      try {
        declare(file, inPackage);
      } catch (WgslException e) {
        System.err.println(e.place() + ": error: " + e.explanation());
        status = 1;
      } catch (UserError e) {
        System.err.println("shadegrown: " + e.getMessage());
        status = 1;
      }
    }
    return status;
  }

  private String packageOfDirectory() {
    Matcher root =
        SOURCE_ROOT.matcher(directory.toAbsolutePath().normalize().toString().replace('\\', '/'));
    return root.matches() ? root.group(1).replace('/', '.') : "";
  }

  private void declare(Path file, String inPackage) throws IOException {
    List<Path> all = new ArrayList<>(common);
    all.add(file);
    List<WgslSource.File> parts = new ArrayList<>();
    for (Path part : all) {
      if (!Files.isRegularFile(part)) {
        throw new UserError("there is no file " + part);
      }
      String own = part.getFileName().toString();
      if (parts.stream().anyMatch(other -> other.name().equalsIgnoreCase(own))) {
        throw new UserError("two of the files are named " + own + "; rename one");
      }
      parts.add(WgslSource.File.read(part, own));
    }
    String className = name != null ? name : WgslImport.className(parts.getLast().name());
    String java =
        WgslImport.write(
            new WgslFile(parts),
            inPackage,
            className,
            functions,
            e -> System.err.println(e.place() + ": warning: left out: " + e.explanation()));
    Path written = directory.resolve(className + ".java");
    new ImportedFiles(written, all).write(java);
    System.out.println(written);
  }
}
