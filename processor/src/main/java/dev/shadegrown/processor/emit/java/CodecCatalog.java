package dev.shadegrown.processor.emit.java;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.shadegrown.VertexFormat;
import dev.shadegrown.processor.ir.HostClass;
import dev.shadegrown.processor.ir.HostClass.Construction;
import dev.shadegrown.processor.ir.HostClass.Origin;
import dev.shadegrown.processor.ir.JavaName;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Type.Scalar;
import dev.shadegrown.processor.layout.Layout;
import dev.shadegrown.processor.layout.ShaderInterface;
import dev.shadegrown.reflect.Codec;
import dev.shadegrown.reflect.Packing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import javax.lang.model.element.Modifier;

/**
 * The codecs of one compilation, each generated once. A struct's codec is in its package if it is
 * compiled here; that of a struct from a jar with none is in the package of its first user, since a
 * package may not be split, and an index lets it be found by class.
 */
public final class CodecCatalog {
  private static final String INDEX = "META-INF/shadegrown/codecs/";

  private record Key(Type.Struct struct, Packing packing) {}

  private record Holder(ClassName name, boolean isPublic) {}

  private final Map<Type.Struct, HostClass> hosts = new HashMap<>();
  private final Map<Key, Holder> holders = new HashMap<>();
  private final Set<String> classNames = new HashSet<>();
  private final Set<String> userClasses = new TreeSet<>();
  private final Predicate<String> taken;
  private final List<JavaFile> files = new ArrayList<>();
  private final Map<String, String> index = new LinkedHashMap<>();

  /** Starts with no codec; {@code taken} tells the qualified names of the user's own classes. */
  public CodecCatalog(Predicate<String> taken) {
    this.taken = taken;
  }

  /** Returns the new files that a shader's structs need. */
  public List<JavaFile> add(ShaderInterface shader) {
    List<Layout> vertices = new ArrayList<>();
    shader
        .entries()
        .forEach(entry -> entry.vertexSlots().forEach(slot -> vertices.add(slot.layout())));
    return add(shader.decl().java(), shader.decl().hostClasses(), vertices);
  }

  /** Returns the new files that a shared group's structs need. */
  public List<JavaFile> add(ShaderDecl.Group group) {
    return add(group.java(), group.hostClasses(), List.of());
  }

  /** Returns the resources that the files added since the last call need, by path. */
  public Map<String, String> takeIndex() {
    Map<String, String> added = new LinkedHashMap<>(index);
    index.clear();
    return added;
  }

  private List<JavaFile> add(
      JavaName user, Map<Type.Struct, HostClass> structs, List<Layout> vertices) {
    structs.forEach(
        (struct, host) -> {
          if (hosts.putIfAbsent(struct, host) == null) {
            declare(struct, Packings.of(struct), "Codec", user.packageName());
          }
        });
    // A parameter may ask for a packing that its record does not.
    vertices.forEach(layout -> describe(layout, user.packageName(), new Encoder()));
    List<JavaFile> added = List.copyOf(files);
    files.clear();
    return added;
  }

  /** Describes the codec of a layout whose shader was added, for code in a package. */
  public void describe(Layout layout, String from, Encoder code) {
    Type type = layout.type();
    Packing packing = layout.packing();
    VertexFormat format = layout.format();
    if (type instanceof Type.Struct struct) {
      Key key = new Key(struct, packing);
      if (!holders.containsKey(key)) {
        declare(struct, Map.of(packing, layout), "PackedCodec", from);
      }
      Holder holder = requireNonNull(holders.get(key));
      if (holder.isPublic() || holder.name().packageName().equals(from)) {
        code.given(holder.name(), packing.name());
      } else {
        code.word("of").word(JavaTypes.binary(struct)).value(packing);
      }
    } else if (type instanceof Type.Array array) {
      if (!array.runtimeSized()) {
        code.word("fixed").value(array.length());
      }
      if (array.element() == Scalar.HALF) {
        code.word("halves").value(packing);
      } else if (array.element() instanceof Scalar || array.element() instanceof Type.Atomic) {
        code.word("of").word(JavaTypes.binary(array)).value(packing);
      } else {
        describeArray(layout.element(), layout.stride(), from, code);
      }
    } else if (format != null) {
      code.word("format").word(JavaTypes.binary(type)).value(format);
    } else {
      if (type instanceof Type.Enumeration enumeration) {
        noteUse(enumeration.java());
      }
      code.word(type.scalar() == Scalar.HALF ? "half" : "of");
      code.word(JavaTypes.binary(type)).value(packing);
    }
  }

  /** The same for an array of any length of such values, at a stride of the caller's. */
  public void describeArray(Layout element, int stride, String from, Encoder code) {
    if (element.type() instanceof Scalar) {
      code.word("primitives").word(JavaTypes.binary(element.type()) + "[]");
    } else {
      code.word("array");
    }
    describe(element, from, code.value(stride));
  }

  /** The qualified names of the top-level classes around the user's types that have a codec. */
  public Set<String> userClasses() {
    return userClasses;
  }

  private void noteUse(JavaName java) {
    if (java.nameable()) {
      userClasses.add(ClassName.get(java.packageName(), java.simpleNames().get(0)).canonicalName());
    }
  }

  private void declare(
      Type.Struct struct, Map<Packing, Layout> layouts, String suffix, String userPackage) {
    JavaName java = requireNonNull(struct.java());
    HostClass host = requireNonNull(hosts.get(struct));
    noteUse(java);
    boolean main = suffix.equals("Codec");
    boolean exists = main && host.origin() == Origin.BINARY_WITH_CODEC;
    String packageName =
        exists || host.origin() == Origin.SOURCE ? java.packageName() : userPackage;
    String stem = java.flat() + struct.name().substring(java.simple().length());
    ClassName name = ClassName.get(packageName, stem + suffix);
    for (int n = 2; !exists && !claim(name.canonicalName()); n++) {
      name = ClassName.get(packageName, stem + n + suffix);
    }
    boolean typed =
        java.nameable()
            && (host.isPublic() || packageName.equals(java.packageName()))
            && Lists.all(java.arguments(), argument -> isVisible(argument, packageName));
    Holder holder = new Holder(name, host.isPublic() || !typed || !java.arguments().isEmpty());
    layouts.keySet().forEach(packing -> holders.put(new Key(struct, packing), holder));
    if (exists) {
      return;
    }
    if (main
        && java.arguments().isEmpty()
        && !(packageName.equals(java.packageName()) && name.simpleName().equals(stem + suffix))) {
      index.put(INDEX + java.binary(), name.canonicalName() + "\n");
    }
    boolean direct =
        typed
            && host.construction() != Construction.REFLECTION
            && host.origin() != Origin.BINARY_WITH_CODEC;
    files.add(JavaText.file(packageName, generate(struct, layouts, holder, typed, direct)));
  }

  /** Takes a name that is free even where file names ignore case. */
  private boolean claim(String className) {
    return !taken.test(className) && classNames.add(className.toLowerCase(Locale.ROOT));
  }

  private boolean isVisible(Type type, String from) {
    if (type instanceof Type.Array array) {
      return isVisible(array.element(), from);
    }
    HostClass host = type instanceof Type.Struct struct ? hosts.get(struct) : null;
    return !(type instanceof Type.Struct struct)
        || (host != null && host.isPublic())
        || requireNonNull(struct.java()).packageName().equals(from);
  }

  private TypeSpec generate(
      Type.Struct struct,
      Map<Packing, Layout> layouts,
      Holder holder,
      boolean typed,
      boolean direct) {
    JavaName java = requireNonNull(struct.java());
    ClassName name = holder.name();
    TypeSpec.Builder top =
        JavaText.newClass(name.simpleName())
            .addModifiers(Modifier.FINAL)
            .addAnnotation(JavaText.QUIET)
            .addJavadoc("Lays out {@code $L} in buffers.\n", java.simple());
    if (holder.isPublic()) {
      top.addModifiers(Modifier.PUBLIC);
    }
    TypeName codec =
        ParameterizedTypeName.get(
            ClassName.get(Codec.class), typed ? JavaTypes.of(struct) : ClassName.OBJECT);
    boolean first = true;
    for (Map.Entry<Packing, Layout> entry : layouts.entrySet()) {
      Packing packing = entry.getKey();
      Layout layout = entry.getValue();
      CodeBlock value = CodeBlock.of("STORAGE");
      if (layout.packing() == packing) {
        ClassName inner =
            first ? name : name.nestedClass(packing == Packing.UNIFORM ? "InUniform" : "InVertex");
        TypeSpec.Builder owner =
            first
                ? top
                : JavaText.newClass(inner.simpleName())
                    .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                    .addJavadoc("The $L layout, which differs.\n", packing);
        StructCode code =
            new StructCode(
                owner,
                layout,
                requireNonNull(hosts.get(struct)),
                (part, encoder) -> describe(part, name.packageName(), encoder));
        if (direct) {
          code.direct();
          value = CodeBlock.of("new $T()", inner);
        } else {
          owner.addMethod(MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE).build());
          value = code.reflective();
        }
        if (!first) {
          top.addType(owner.build());
        }
      }
      top.addField(
          ShaderClass.constant(
              codec, packing.name(), "The codec for " + packing + " buffers.", value));
      first = false;
    }
    return top.build();
  }
}
