package dev.shadegrown.reflect;

import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * Where each part of a value lies in a buffer. All figures are bytes. In JSON, the field {@code
 * kind} tells which of these a layout is: {@code scalar}, {@code vector}, and so on.
 */
public sealed interface TypeLayout {
  /** Returns the size, not counting the elements of a runtime-sized array. */
  int size();

  /** Returns what the value's offset must be a multiple of. */
  int alignment();

  /**
   * One number.
   *
   * @param type how it is stored
   * @param atomic whether shaders reach it by atomic operations
   */
  record Scalar(ScalarType type, boolean atomic, int size, int alignment) implements TypeLayout {}

  /**
   * A Java enum, stored as its ordinal in an {@code i32}.
   *
   * @param name its simple name
   * @param javaType its binary name
   * @param values its constants, by ordinal
   */
  record Enumeration(String name, String javaType, List<String> values, int size, int alignment)
      implements TypeLayout {}

  /**
   * Two to four numbers with no gaps.
   *
   * @param type how each is stored
   * @param components how many there are
   */
  record Vector(ScalarType type, int components, int size, int alignment) implements TypeLayout {}

  /**
   * A matrix of {@code f32}, column after column.
   *
   * @param columnStride the distance between columns
   */
  record Matrix(int columns, int rows, int columnStride, int size, int alignment)
      implements TypeLayout {}

  /**
   * A vertex attribute that the GPU converts as it reads it.
   *
   * @param format WebGPU's name of its vertex format, such as {@code unorm8x4}
   */
  record Formatted(String format, int size, int alignment) implements TypeLayout {}

  /**
   * Elements at a regular distance.
   *
   * @param length how many; null if the buffer's size decides, and then {@code size} is 0
   * @param stride the distance between elements
   */
  record Array(TypeLayout element, @Nullable Integer length, int stride, int size, int alignment)
      implements TypeLayout {}

  /**
   * Named members. If the last is a runtime-sized array, {@code size} is that array's offset.
   *
   * @param name its name in the emitted code
   * @param javaType the binary name of its class; null for {@code params} and for a wrapped value
   */
  record Struct(
      String name, @Nullable String javaType, List<Member> members, int size, int alignment)
      implements TypeLayout {
    /** Returns the member with this name in Java, or else in the emitted code. */
    public Member member(String name) {
      return members.stream()
          .filter(member -> name.equals(member.javaName()))
          .findFirst()
          .or(() -> members.stream().filter(member -> member.name().equals(name)).findFirst())
          .orElseThrow(() -> new NoSuchElementException(this.name + " has no member " + name));
    }
  }

  /**
   * A value of a sealed interface: an {@code i32} tag at offset 0, then the case that it names.
   *
   * @param name its name in the emitted code
   * @param javaType the interface's binary name
   * @param cases by tag
   */
  record Union(String name, String javaType, List<Case> cases, int size, int alignment)
      implements TypeLayout {}

  /**
   * One of the classes that a sealed interface permits.
   *
   * @param name its simple name, made unique among the cases
   * @param javaType its binary name
   * @param offset from the start of the union
   * @param type null for a record with no component
   */
  record Case(String name, String javaType, int offset, @Nullable TypeLayout type) {}

  /**
   * One member of a struct.
   *
   * @param name its name in the emitted code
   * @param javaName the field or component; null if it is generated
   * @param offset from the start of the struct
   * @param role what a generated member of {@code params} is for
   * @param lengthOf for the role {@code LENGTH}, the name of the binding that it measures
   */
  record Member(
      String name,
      @Nullable String javaName,
      int offset,
      TypeLayout type,
      @Nullable Role role,
      @Nullable String lengthOf) {}
}
