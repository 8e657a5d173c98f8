package dev.shadegrown.processor.layout.wgsl;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.processor.layout.TypeLayouts;
import dev.shadegrown.processor.wgsl.WgslFile;
import dev.shadegrown.processor.wgsl.WgslType;
import dev.shadegrown.processor.wgsl.java.JavaSpelling;
import dev.shadegrown.reflect.BindEntry;
import dev.shadegrown.reflect.ScalarType;
import dev.shadegrown.reflect.TypeLayout;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Restates the reflection of a component in the names and the types of its file. */
final class BindEntries {
  private BindEntries() {}

  /** {@code wgsl} is null for a member of a shared group that the file does not have. */
  static BindEntry restate(BindEntry java, WgslFile.@Nullable Binding wgsl) {
    TypeLayout layout = java.layout();
    Integer least = java.minBindingSize();
    String structName = java.structName();
    if (wgsl != null && layout != null) {
      WgslType type = wgsl.type();
      layout = restate(layout, type);
      structName = type instanceof WgslType.Struct struct ? struct.name() : structName;
      WgslType.Array tail = type.tail();
      long one = (long) type.size() + (tail == null ? 0 : tail.element().stride());
      int unit = wgsl.uniform() ? 16 : type instanceof WgslType.Struct ? type.alignment() : 1;
      least = (int) Math.max(requireNonNull(least), WgslType.roundUp(one, unit));
    }
    return new BindEntry(
        java.group(),
        java.binding(),
        wgsl == null ? java.name() : wgsl.name(),
        java.space(),
        java.access(),
        java.resourceKind(),
        java.owner(),
        null,
        structName,
        java.textureDim(),
        java.textureElem(),
        java.sampleType(),
        java.storageFormat(),
        wgsl != null && WgslInterface.needsTier2(wgsl)
            ? BindEntry.StorageAccess.READ_WRITE
            : java.storageAccess(),
        java.textureDepth(),
        java.samplerComparison(),
        java.stages(),
        java.javaName(),
        java.role(),
        java.visibility(),
        java.samplerType(),
        java.fallback(),
        java.hasDynamicOffset(),
        java.dynamicStride(),
        least,
        layout,
        java.rows(),
        null);
  }

  /** What only Java has stays: an enum, a boolean, an array of one, a wrapped uniform. */
  private static TypeLayout restate(TypeLayout java, WgslType wgsl) {
    if (java instanceof TypeLayout.Struct own
        && own.javaType() != null
        && wgsl instanceof WgslType.Struct struct) {
      List<TypeLayout.Member> members = new ArrayList<>();
      for (WgslType.Member member : struct.members()) {
        TypeLayout.Member same = own.members().get(members.size());
        members.add(
            new TypeLayout.Member(
                member.name(),
                same.javaName(),
                member.offset(),
                restate(same.type(), member.type()),
                null,
                null));
      }
      return new TypeLayout.Struct(
          struct.name(), own.javaType(), List.copyOf(members), struct.size(), struct.alignment());
    }
    if (java instanceof TypeLayout.Array own && wgsl instanceof WgslType.Array array) {
      return new TypeLayout.Array(
          restate(own.element(), array.element()),
          own.length(),
          own.stride(),
          array.size(),
          array.alignment());
    }
    if (java instanceof TypeLayout.Scalar own && own.type() != ScalarType.BOOL) {
      ScalarType type = TypeLayouts.scalarType(requireNonNull(JavaSpelling.numeric(wgsl)));
      return new TypeLayout.Scalar(
          type, wgsl instanceof WgslType.Atomic, own.size(), own.alignment());
    }
    return java;
  }
}
