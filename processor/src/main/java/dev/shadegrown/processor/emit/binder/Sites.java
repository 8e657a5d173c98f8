package dev.shadegrown.processor.emit.binder;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.emit.java.Encoder;
import dev.shadegrown.processor.emit.java.JavaTypes;
import dev.shadegrown.processor.ir.Site;
import dev.shadegrown.processor.ir.Type;
import java.util.ArrayList;
import java.util.List;

/** Describes the places where a shader throws or prints. */
final class Sites {
  private Sites() {}

  /** Adds the sites, in the order in which the runtime's {@code ReportSite} reads their parts. */
  static void addTo(Encoder description, List<Site> sites) {
    description.value(sites.size());
    for (Site site : sites) {
      List<String> types = new ArrayList<>();
      site.arguments().forEach(type -> describe(type, types));
      description.value(site.exception()).value(site.format()).value(String.join(" ", types));
      for (Span span = site.span(); span != null; span = span.caller()) {
        description.value(span.owner()).value(span.method()).value(span.file()).value(span.line());
      }
      description.value(null);
    }
  }

  /** Adds the name of a type, and then those of a record's components or a union's cases. */
  private static void describe(Type type, List<String> names) {
    names.add(JavaTypes.binary(type));
    if (type instanceof Type.Struct union && union.isUnion()) {
      names.add(Integer.toString(union.cases().size()));
      for (Type.Case each : union.cases()) {
        if (each.member() < 0) {
          names.add(each.java().binary());
        } else {
          describe(union.members().get(each.member()).type(), names);
        }
      }
    } else if (type instanceof Type.Struct struct) {
      struct.members().forEach(member -> describe(member.type(), names));
    } else {
      int parts =
          type instanceof Type.Vector vector
              ? vector.size()
              : type instanceof Type.Matrix matrix ? matrix.columns() : 0;
      for (int i = 0; i < parts; i++) {
        describe(type.indexed(), names);
      }
    }
  }
}
