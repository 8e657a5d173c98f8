package dev.shadegrown.processor.front.declaration;

import dev.shadegrown.Attribute;
import dev.shadegrown.Format;
import dev.shadegrown.Interpolate;
import dev.shadegrown.Location;
import dev.shadegrown.Offset;
import dev.shadegrown.Sampling;
import dev.shadegrown.Size;
import dev.shadegrown.processor.front.source.Annotations;
import dev.shadegrown.processor.ir.Hints;
import dev.shadegrown.processor.ir.SystemValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** Reads the annotations of a member, a parameter or a result. */
final class HintReader {
  private HintReader() {}

  /** Reads an element's hints; {@code owner} is the struct that it is a member of. */
  static Hints read(Element element, @Nullable TypeElement owner) throws InvalidDeclaration {
    if (element.getAnnotationMirrors().isEmpty()
        && (owner == null || owner.getAnnotationMirrors().isEmpty())) {
      return Hints.NONE;
    }
    Offset offset = element.getAnnotation(Offset.class);
    Size size = element.getAnnotation(Size.class);
    Size ownerSize = owner == null ? null : owner.getAnnotation(Size.class);
    Location location = element.getAnnotation(Location.class);
    Interpolate interpolate = element.getAnnotation(Interpolate.class);
    Format format = element.getAnnotation(Format.class);
    Attribute attribute = element.getAnnotation(Attribute.class);
    return new Hints(
        offset == null ? null : natural("Offset", offset.value()),
        size == null ? null : natural("Size", size.value()),
        ownerSize == null ? null : natural("Size", ownerSize.value()),
        system(element),
        location == null ? null : natural("Location", location.value()),
        interpolate == null ? null : interpolate.value(),
        interpolate == null ? Sampling.DEFAULT : interpolate.sampling(),
        Annotations.has(element, "Invariant"),
        Annotations.has(element, "PerInstance"),
        Annotations.has(owner == null ? element : owner, "Packed"),
        format == null ? null : format.value(),
        attribute == null ? null : attribute.value());
  }

  /** An annotation's number, which may not be negative. */
  static Integer natural(String annotation, int value) throws InvalidDeclaration {
    if (value < 0) {
      throw new InvalidDeclaration(
          DeclarationTag.ANNOTATION, "@" + annotation + " counts from 0, so it cannot be " + value);
    }
    return value;
  }

  /** Refuses those of the DSL's annotations, given by simple name, that an element has. */
  static void forbid(Element element, String why, String... annotations) throws InvalidDeclaration {
    for (String annotation : annotations) {
      if (Annotations.has(element, annotation)) {
        throw new InvalidDeclaration(DeclarationTag.ANNOTATION, "@" + annotation + " " + why);
      }
    }
  }

  /** Refuses what describes one binding or member, on a component that stands for several. */
  static void forbidBindingAnnotations(Element element, String why) throws InvalidDeclaration {
    forbid(
        element,
        why,
        "Uniform",
        "Storage",
        "Constant",
        "Binding",
        "HostOwned",
        "Visibility",
        "Unfilterable",
        "Offset",
        "Size",
        "Length");
  }

  /** The built-in input or output that an element's annotation names, if any. */
  static @Nullable SystemValue system(Element element) throws InvalidDeclaration {
    SystemValue found = null;
    for (SystemValue value : SystemValue.values()) {
      if (Annotations.has(element, value.annotation())) {
        if (found != null) {
          throw new InvalidDeclaration(
              DeclarationTag.ANNOTATION,
              element.getSimpleName()
                  + " cannot be both @"
                  + found.annotation()
                  + " and @"
                  + value.annotation()
                  + "; declare one of each");
        }
        found = value;
      }
    }
    return found;
  }

  /** Refuses the annotations that only a component of a shader or of a shared group may have. */
  static void forbidComponentAnnotations(Element element, String why) throws InvalidDeclaration {
    forbid(
        element,
        why,
        "Uniform",
        "Storage",
        "Constant",
        "Group",
        "Binding",
        "HostOwned",
        "Visibility",
        "Unfilterable",
        "Fallback");
  }
}
