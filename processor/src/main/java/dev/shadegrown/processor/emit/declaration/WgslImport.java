package dev.shadegrown.processor.emit.declaration;

import dev.shadegrown.Shader;
import dev.shadegrown.processor.emit.declaration.SourceText.Part;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.wgsl.IncludedText;
import dev.shadegrown.processor.wgsl.WgslException;
import dev.shadegrown.processor.wgsl.WgslFile;
import dev.shadegrown.processor.wgsl.WgslSource;
import dev.shadegrown.processor.wgsl.java.JavaNames;
import dev.shadegrown.processor.wgsl.java.Signatures;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Writes the Java file that declares a WGSL module. */
public final class WgslImport {
  /** What each reaches is worked out apart. */
  private static final int MAX_FUNCTIONS = 2000;

  private final WgslFile file;
  private final String name;
  private final Structs structs;

  private WgslImport(WgslFile file, String name) {
    this.file = file;
    this.name = name;
    structs = new Structs(file.source(), name);
  }

  /** The name of the class for a file, such as {@code BlurFrag} for {@code blur.frag.wgsl}. */
  public static String className(String fileName) {
    String name = JavaNames.type(fileName.replaceFirst("(?i)\\.wgsl$", ""));
    if (name.startsWith("_")) {
      return "Wgsl" + name.replace("_", "");
    }
    return isLibraryClass(name) || name.equals("Main") ? name + "Wgsl" : name;
  }

  /** Whether a class of this name would hide one that the declaration or generated code uses. */
  static boolean isLibraryClass(String name) {
    return name.equals("AtomicInteger")
        || Object.class.getResource(name + ".class") != null
        || Shader.class.getResource(name + ".class") != null;
  }

  /**
   * The declaration of a shader or, if the file has neither entries nor bindings, of a library.
   *
   * @param functions whether to declare a library in any case
   * @param leftOut hears of each function that Java cannot call
   * @throws WgslException if a shader needs what Java has no form of
   */
  public static String write(
      WgslFile file,
      String packageName,
      String className,
      boolean functions,
      Consumer<WgslException> leftOut) {
    WgslImport writer = new WgslImport(file, className);
    String type =
        functions || (file.entries().isEmpty() && file.bindings().isEmpty())
            ? writer.library(leftOut)
            : writer.shaders();
    StringBuilder text = new StringBuilder();
    if (!packageName.isEmpty()) {
      text.append("package ").append(packageName).append(";\n\n");
    }
    writer.structs.spelling.imports().forEach(one -> text.append("import " + one + ";\n"));
    return text + "\n" + type + "\n";
  }

  private String shaders() {
    List<List<WgslFile.Entry>> groups = groups();
    List<ShaderRecord> records = Lists.map(groups, group -> new ShaderRecord(file, group, structs));
    if (records.size() == 1) {
      return records.get(0).write(name, file.doc(), structs.declarations());
    }
    List<String> members = new ArrayList<>(structs.declarations());
    for (int i = 0; i < records.size(); i++) {
      String nested = structs.claim(groups.get(i).get(0).name(), "Entry");
      members.add(records.get(i).write(nested, "", List.of()));
    }
    String why = "Some bindings of the file share their numbers, so it takes several shaders.";
    return SourceText.javadoc(file.doc() + "\n\n" + why, List.of()) + holder(members);
  }

  private String holder(List<String> members) {
    List<String> all = new ArrayList<>(List.of("private " + name + "() {}"));
    all.addAll(members);
    return "public final class " + name + " " + SourceText.body(all);
  }

  /** The entries in the fewest groups, found greedily, that each have one layout. */
  private List<List<WgslFile.Entry>> groups() {
    List<List<WgslFile.Entry>> groups = new ArrayList<>(List.of(new ArrayList<>()));
    List<List<WgslFile.Binding>> bound = new ArrayList<>(List.of(new ArrayList<>()));
    for (WgslFile.Entry entry : file.entries()) {
      List<WgslFile.Binding> own = file.bindingsOf(file.reachOf(List.of(entry)), false);
      int group = 0;
      while (group < bound.size() && clash(own, bound.get(group))) {
        group++;
      }
      if (group == bound.size()) {
        groups.add(new ArrayList<>());
        bound.add(new ArrayList<>());
      }
      List<WgslFile.Binding> others = bound.get(group);
      groups.get(group).add(entry);
      others.addAll(Lists.filter(own, binding -> !others.contains(binding)));
    }
    return groups;
  }

  private static boolean clash(List<WgslFile.Binding> some, List<WgslFile.Binding> others) {
    return Lists.any(
        some, one -> Lists.any(others, other -> one.sharesSlot(other) && !one.equals(other)));
  }

  private String library(Consumer<WgslException> leftOut) {
    if (file.functions().size() > MAX_FUNCTIONS) {
      throw file.source()
          .error(
              file.functions().get(MAX_FUNCTIONS).position(),
              "import declares at most "
                  + MAX_FUNCTIONS
                  + " functions; declare those you call by hand");
    }
    List<String> names = JavaNames.variables(Lists.map(file.functions(), WgslFile.Function::name));
    List<String> methods = new ArrayList<>();
    IncludedText text = new IncludedText(file, name);
    for (int i = 0; i < names.size(); i++) {
      WgslFile.Function function = file.functions().get(i);
      try {
        Signatures.requireCallable(function, file.source());
        text.requireSelfContained(function);
        methods.add(method(function, names.get(i)));
      } catch (WgslException e) {
        leftOut.accept(e);
      }
    }
    List<String> members = new ArrayList<>(structs.declarations());
    members.addAll(methods);
    String files = SourceText.literals(Lists.map(file.source().files(), WgslSource.File::name));
    return SourceText.javadoc(file.doc(), List.of())
        + structs.spelling.annotation("ShaderLibrary", "wgsl = " + files).strip()
        + "\n"
        + holder(members);
  }

  private String method(WgslFile.Function function, String method) {
    List<String> parameters = Signatures.parameters(function, structs.spelling);
    List<Part> described = new ArrayList<>();
    for (String parameter : parameters) {
      String doc = function.parameters().get(described.size()).doc();
      described.add(new Part("", parameter.substring(parameter.lastIndexOf(' ') + 1), doc));
    }
    return SourceText.javadoc(function.doc(), described)
        + SourceText.call(
            "public " + Signatures.head(function, method, structs.spelling), parameters, ";");
  }
}
