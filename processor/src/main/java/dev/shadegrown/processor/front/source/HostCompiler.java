package dev.shadegrown.processor.front.source;

import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.tools.FileObject;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;

/** The user's compiler, asked only what leaves its state alone: where files are. */
final class HostCompiler {
  private static final int WRAPPER_DEPTH = 4;

  private final ProcessingEnvironment environment;
  private final @Nullable Trees trees;
  private final Eclipse.Project project;
  private final List<String> modules = new ArrayList<>();

  HostCompiler(ProcessingEnvironment environment) {
    this.environment = environment;
    ProcessingEnvironment javac = unwrap(environment);
    trees = javac == null ? null : Trees.instance(javac);
    project = javac == null ? Eclipse.project(environment) : Eclipse.Project.NONE;
    for (ModuleElement module : environment.getElementUtils().getAllModuleElements()) {
      String name = module.getQualifiedName().toString();
      if (!name.isEmpty() && ModuleFinder.ofSystem().find(name).isEmpty()) {
        modules.add(name);
      }
    }
  }

  /** IDEs and build tools wrap the environment, and javac gives trees only for its own. */
  static @Nullable ProcessingEnvironment unwrap(ProcessingEnvironment environment) {
    return unwrap(environment, WRAPPER_DEPTH);
  }

  private static @Nullable ProcessingEnvironment unwrap(
      ProcessingEnvironment candidate, int depth) {
    if (candidate.getClass().getName().startsWith("com.sun.tools.javac.")) {
      return candidate;
    }
    if (depth == 0) {
      return null;
    }
    Object wrapper =
        Proxy.isProxyClass(candidate.getClass())
            ? Proxy.getInvocationHandler(candidate)
            : candidate;
    for (Class<?> type = wrapper.getClass(); type != null; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (read(field, wrapper) instanceof ProcessingEnvironment inner) {
          ProcessingEnvironment found = unwrap(inner, depth - 1);
          if (found != null) {
            return found;
          }
        }
      }
    }
    return null;
  }

  private static @Nullable Object read(Field field, Object owner) {
    try {
      return field.trySetAccessible() ? field.get(owner) : null;
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  ProcessingEnvironment environment() {
    return environment;
  }

  Elements elements() {
    return environment.getElementUtils();
  }

  /** The jars and folders that are known without asking for a file in them. */
  List<Path> knownRoots() {
    return project.roots();
  }

  /** The encoding of the sources that the compiler does not hand over itself. */
  Charset encoding() {
    return project.encoding();
  }

  /** Null under a compiler other than javac. */
  @Nullable Trees trees() {
    return trees;
  }

  /** The file that declares a class of this compilation. */
  @Nullable FileObject sourceOf(TypeElement type) {
    if (trees != null) {
      TreePath path = trees.getPath(type);
      return path == null ? null : path.getCompilationUnit().getSourceFile();
    }
    return Eclipse.sourceOf(type);
  }

  /** A source file that the compiler would load by itself if code named its class. */
  @Nullable FileObject findSource(String packageName, String simpleName) {
    String name = simpleName + ".java";
    FileObject file = find(StandardLocation.SOURCE_PATH, packageName, name);
    return file != null ? file : find(StandardLocation.CLASS_PATH, packageName, name);
  }

  /** A class file of the class path or the module path. */
  @Nullable FileObject findClass(String packageName, String simpleName) {
    String name = simpleName + ".class";
    FileObject file = find(StandardLocation.CLASS_PATH, packageName, name);
    for (int i = 0; file == null && i < modules.size(); i++) {
      file = find(StandardLocation.MODULE_PATH, modules.get(i) + "/" + packageName, name);
    }
    // A named module's own earlier output is part of it.
    return file != null || modules.isEmpty()
        ? file
        : find(StandardLocation.CLASS_OUTPUT, packageName, name);
  }

  private @Nullable FileObject find(StandardLocation location, String packageName, String name) {
    try {
      FileObject file = environment.getFiler().getResource(location, packageName, name);
      file.openInputStream().close();
      return file;
    } catch (IOException | RuntimeException absent) {
      // Compilers signal a location that is not set with assorted unchecked exceptions.
      return null;
    }
  }
}
