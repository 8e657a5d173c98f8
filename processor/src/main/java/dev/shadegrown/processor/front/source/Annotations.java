package dev.shadegrown.processor.front.source;

import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;

/** Tests for the API's annotations without the proxy class that {@code getAnnotation} makes. */
public final class Annotations {
  private static final String API = "dev.shadegrown.";

  private Annotations() {}

  /** Whether an element has an annotation, named from the API's package on. */
  public static boolean has(Element element, String annotation) {
    for (AnnotationMirror mirror : element.getAnnotationMirrors()) {
      String name =
          ((TypeElement) mirror.getAnnotationType().asElement()).getQualifiedName().toString();
      if (name.length() == API.length() + annotation.length()
          && name.endsWith(annotation)
          && name.startsWith(API)) {
        return true;
      }
    }
    return false;
  }
}
