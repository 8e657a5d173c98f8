package dev.shadegrown.processor.front.source;

import dev.shadegrown.processor.diagnostic.Diagnostic;
import dev.shadegrown.processor.diagnostic.Span;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/** The libraries that one shader reached, however indirectly. */
public final class Libraries {
  /** No library. */
  public static final Libraries NONE = new Libraries(List.of());

  private final List<Carrier> carriers;

  Libraries(Collection<Carrier> carriers) {
    this.carriers = carriers.stream().sorted(Comparator.comparing(Carrier::name)).toList();
  }

  /** An error for each that is too new to read. */
  public List<Diagnostic> errors(Span shader) {
    return carriers.stream()
        .filter(carrier -> !carrier.readable())
        .map(
            carrier ->
                new Diagnostic(true, SourceTag.LIBRARY_FORMAT, shader, tooNew(carrier), List.of()))
        .toList();
  }

  private static String tooNew(Carrier carrier) {
    return "the library %s has format %s, and this compiler reads up to %s; upgrade shadegrown-processor"
        .formatted(carrier.file(), carrier.format(), Carrier.FORMAT);
  }

  /** The qualified names of their carriers. */
  public List<String> carriers() {
    List<String> names = new ArrayList<>();
    carriers.forEach(carrier -> names.add(carrier.name()));
    return names;
  }
}
