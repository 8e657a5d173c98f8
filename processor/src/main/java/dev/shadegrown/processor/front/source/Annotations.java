package dev.shadegrown.processor.front.source;

import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;

/** Tests for the API's annotations without the proxy class that {@code getAnnotation} makes. */
public final class Annotations {
  private static final String API = "dev.shadegrown.";

  private Annotations() {}

  /** Whether a class comes from Kotlin. Its source is then a stub of kapt's, with empty bodies. */
  public static boolean isKotlin(TypeElement type) {
    for (AnnotationMirror mirror : type.getAnnotationMirrors()) {
      if (mirror.getAnnotationType().asElement() instanceof TypeElement annotation
          && annotation.getQualifiedName().contentEquals("kotlin.Metadata")) {
        return true;
      }
    }
    return false;
  }

  /** Whether an element has an annotation, named from the API's package on. */
  public static boolean has(Element element, String annotation) {
    for (AnnotationMirror mirror : element.getAnnotationMirrors()) {
      if (is(mirror, annotation)) {
        return true;
      }
    }
    return false;
  }

  static boolean is(AnnotationMirror mirror, String annotation) {
    String name =
        ((TypeElement) mirror.getAnnotationType().asElement()).getQualifiedName().toString();
    return name.length() == API.length() + annotation.length()
        && name.endsWith(annotation)
        && name.startsWith(API);
  }

  /** The string or strings that an annotation states for one of its members. */
  public static List<String> strings(Element element, String annotation, String member) {
    List<String> strings = new ArrayList<>();
    for (AnnotationMirror mirror : element.getAnnotationMirrors()) {
      if (is(mirror, annotation)) {
        for (var stated : mirror.getElementValues().entrySet()) {
          if (stated.getKey().getSimpleName().contentEquals(member)) {
            addStrings(stated.getValue(), strings);
          }
        }
      }
    }
    return strings;
  }

  private static void addStrings(AnnotationValue value, List<String> strings) {
    if (value.getValue() instanceof List<?> many) {
      many.forEach(one -> addStrings((AnnotationValue) one, strings));
    } else {
      strings.add(value.getValue().toString());
    }
  }
}
