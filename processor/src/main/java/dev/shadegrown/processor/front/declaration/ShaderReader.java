package dev.shadegrown.processor.front.declaration;

import dev.shadegrown.Group;
import dev.shadegrown.Stage;
import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.diagnostic.Unresolved;
import dev.shadegrown.processor.front.source.Annotations;
import dev.shadegrown.processor.front.source.Workspace;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.ir.ShaderDecl;
import java.lang.annotation.AnnotationTypeMismatchException;
import java.lang.annotation.IncompleteAnnotationException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Reads what a shader class or a shared group declares, and goes on after an error. */
public final class ShaderReader {
  private interface Step {
    void run() throws InvalidDeclaration;
  }

  private final Workspace workspace;
  private final Diagnostics diagnostics;
  private final TypeReader types;

  /** Reads the shaders of one workspace. */
  public ShaderReader(Workspace workspace, Diagnostics diagnostics, TypeReader types) {
    this.workspace = workspace;
    this.diagnostics = diagnostics;
    this.types = types;
  }

  /** Reads a {@code @Shader}; null if it reported an error. */
  public @Nullable ShaderDecl read(TypeElement shader) {
    int errors = diagnostics.errorCount();
    Span span = workspace.span(shader);
    HostData host = new HostData(workspace);
    if (!attempt(span, () -> checkClass(shader, "@Shader", host))) {
      return null;
    }
    List<ShaderDecl.Component> components = new ArrayList<>();
    for (VariableElement field : ClassFacts.fields(shader)) {
      Span at = workspace.span(field);
      TypeMirror mirror = memberType(shader, field);
      attempt(
          at,
          () -> {
            if (mirror instanceof DeclaredType declared
                && Annotations.has(declared.asElement(), "BindGroup")) {
              components.add(group(field, (TypeElement) declared.asElement(), at, host));
            } else {
              components.addAll(
                  new ComponentReader(workspace, types, host, null).read(field, mirror));
            }
          });
    }
    checkStrayParameters(shader);
    List<ShaderDecl.Entry> entries =
        entries(shader, new EntryReader(workspace, types, host, components));
    return diagnostics.errorCount() > errors
        ? null
        : new ShaderDecl(
            ClassFacts.name(workspace, shader, List.of()),
            List.copyOf(components),
            entries,
            Annotations.has(shader, "RaisedLimits"),
            host.classes(),
            ClassFacts.doc(workspace, shader),
            span,
            List.of());
  }

  /** Reads a {@code @BindGroup} by itself, as group 0; null if it reported an error. */
  public ShaderDecl.@Nullable Group readGroup(TypeElement record) {
    int errors = diagnostics.errorCount();
    ShaderDecl.Group group =
        members(
            record.getSimpleName().toString(),
            record,
            null,
            workspace.span(record),
            new HostData(workspace));
    return diagnostics.errorCount() > errors ? null : group;
  }

  /** The methods that are a shader's entries, a superclass's and an interface's first. */
  public List<ExecutableElement> entryMethods(TypeElement shader) {
    List<ExecutableElement> found = new ArrayList<>();
    collectEntries(shader, shader, found, new HashSet<>());
    return found;
  }

  private void collectEntries(
      TypeElement shader, TypeElement type, List<ExecutableElement> found, Set<TypeElement> seen) {
    if (!seen.add(type) || type.getQualifiedName().toString().startsWith("java.")) {
      return;
    }
    for (TypeMirror parent : workspace.types().directSupertypes(type.asType())) {
      if (parent instanceof DeclaredType declared) {
        collectEntries(shader, (TypeElement) declared.asElement(), found, seen);
      }
    }
    for (ExecutableElement method : ElementFilter.methodsIn(type.getEnclosedElements())) {
      if (!EntryReader.stages(method).isEmpty()) {
        found.removeIf(earlier -> workspace.elements().overrides(method, earlier, shader));
        found.add(method);
      }
    }
  }

  /** Finds an entry's annotations on components, and on methods that lack the entry's own. */
  private void checkStrayParameters(TypeElement shader) {
    List<ExecutableElement> entries = entryMethods(shader);
    for (Element member : shader.getEnclosedElements()) {
      if (member instanceof ExecutableElement method
          && !entries.contains(method)
          && !Lists.any(entries, entry -> workspace.elements().overrides(method, entry, shader))) {
        for (VariableElement parameter : method.getParameters()) {
          Element at =
              method.getKind() != ElementKind.CONSTRUCTOR
                  ? method
                  : ClassFacts.fields(shader).stream()
                      .filter(field -> field.getSimpleName().equals(parameter.getSimpleName()))
                      .findFirst()
                      .orElse(parameter);
          if (!parameter.getAnnotationMirrors().isEmpty()) {
            attempt(workspace.span(at), () -> EntryReader.checkOutsideEntry(parameter, method));
          }
        }
      }
    }
  }

  private List<ShaderDecl.Entry> entries(TypeElement shader, EntryReader reader) {
    Map<String, ShaderDecl.Entry> entries = new LinkedHashMap<>();
    for (ExecutableElement method : entryMethods(shader)) {
      ExecutableType signature = (ExecutableType) memberType(shader, method);
      Stage stage = EntryReader.stages(method).get(0);
      List<ShaderDecl.Parameter> parameters = new ArrayList<>();
      for (int i = 0; i < method.getParameters().size(); i++) {
        VariableElement parameter = method.getParameters().get(i);
        TypeMirror mirror = signature.getParameterTypes().get(i);
        attempt(
            workspace.span(parameter),
            () -> parameters.add(reader.parameter(parameter, mirror, stage)));
      }
      attempt(
          workspace.span(method),
          () -> {
            ShaderDecl.Entry entry = reader.entry(method, signature, parameters);
            if (entries.putIfAbsent(entry.name(), entry) != null) {
              throw new InvalidDeclaration(
                  DeclarationTag.ENTRY,
                  "hosts find entries by name, and two are named " + entry.name() + "; rename one");
            }
          });
    }
    return List.copyOf(entries.values());
  }

  private ShaderDecl.Group group(VariableElement field, TypeElement record, Span at, HostData host)
      throws InvalidDeclaration {
    String why =
        "does not apply to a whole @BindGroup; put it on the group's own declaration or members";
    HintReader.forbidBindingAnnotations(field, why);
    HintReader.forbid(field, why, "Fallback");
    Group pinned = field.getAnnotation(Group.class);
    return members(
        field.getSimpleName().toString(),
        record,
        pinned == null ? null : HintReader.natural("Group", pinned.value()),
        at,
        host);
  }

  private ShaderDecl.Group members(
      String name, TypeElement record, @Nullable Integer number, Span at, HostData host) {
    List<ShaderDecl.Binding> bindings = new ArrayList<>();
    if (attempt(orElse(workspace.span(record), at), () -> checkClass(record, "@BindGroup", host))) {
      for (VariableElement field : ClassFacts.fields(record)) {
        attempt(
            orElse(workspace.span(field), at),
            () ->
                bindings.addAll(
                    new ComponentReader(workspace, types, host, record)
                        .read(field, memberType(record, field))));
      }
    }
    return new ShaderDecl.Group(
        name,
        ClassFacts.name(workspace, record, List.of()),
        List.copyOf(bindings),
        number,
        host.classes(),
        at);
  }

  private Span orElse(Span declared, Span use) {
    return workspace.isUserCode(declared) ? declared : use;
  }

  private static void checkClass(TypeElement type, String annotation, HostData host)
      throws InvalidDeclaration {
    String fault = null;
    if (type.getKind() != ElementKind.RECORD && type.getKind() != ElementKind.CLASS) {
      fault = "is a record or a class; declare " + type.getSimpleName() + " as a record";
    } else if (type.getModifiers().contains(Modifier.ABSTRACT)) {
      fault = "cannot be abstract; put the annotation on a class that extends it";
    } else if (!type.getTypeParameters().isEmpty()) {
      fault = "has one layout, so it cannot be generic; name the types, or extend a generic class";
    } else if (ClassFacts.isInner(type)) {
      fault =
          "cannot be an inner class, since the instance around it is not on the GPU; declare it"
              + " static";
    } else if (Annotations.has(type, "Shader") && Annotations.has(type, "BindGroup")) {
      fault = "is not both @Shader and @BindGroup; declare a record for each";
    } else if (Annotations.has(type, "BindGroup") && ClassFacts.fields(type).isEmpty()) {
      fault = "has at least one component; add one, or remove the group";
    }
    if (fault != null) {
      throw new InvalidDeclaration(DeclarationTag.SHADER_CLASS, "a " + annotation + " " + fault);
    }
    host.checkAccessors(type);
  }

  private TypeMirror memberType(TypeElement owner, Element member) {
    return workspace.types().asMemberOf((DeclaredType) owner.asType(), member);
  }

  /** Runs one step, reports its refusal, and tells whether it went through. */
  private boolean attempt(Span at, Step step) {
    try {
      step.run();
      return true;
    } catch (InvalidDeclaration refusal) {
      refusal.report(workspace, diagnostics, at);
      return false;
    } catch (AnnotationTypeMismatchException | IncompleteAnnotationException javacError) {
      throw new Unresolved(at);
    }
  }
}
