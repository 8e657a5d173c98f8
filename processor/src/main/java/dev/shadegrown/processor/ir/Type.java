package dev.shadegrown.processor.ir;

import dev.shadegrown.TextureFormat;
import dev.shadegrown.processor.diagnostic.Span;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The type of a value, a place or a resource. Equality is structural. */
public sealed interface Type {
  /** Scalars. {@code VOID} is only a result. */
  enum Scalar implements Type {
    VOID,
    BOOL,
    INT,
    UINT,
    FLOAT,
    HALF,
    LONG,
    BYTE,
    SHORT,
    CHAR,
    DOUBLE
  }

  /** Two to four of {@code BOOL}, {@code INT}, {@code UINT}, {@code FLOAT} or {@code HALF}. */
  record Vector(Scalar element, int size) implements Type {}

  /** Float columns. */
  record Matrix(int columns, int rows) implements Type {
    public Vector column() {
      return new Vector(Scalar.FLOAT, rows);
    }
  }

  /** A Java enum, held as its ordinal in a signed word. */
  record Enumeration(JavaName java, List<String> constants) implements Type {}

  /**
   * The length of a local array that is set when the pipeline is made.
   *
   * @param count arithmetic on {@code OVERRIDE}s and literals, with no check
   * @param limit the most that the runtime takes
   */
  record Size(Expr count, int limit) {}

  /**
   * An array; {@code AtomicIntegerArray} is an array of {@link Atomic}.
   *
   * @param length if it has a {@code size}, the room that portable code gives it
   */
  record Array(Type element, int length, @Nullable Size size) implements Type {
    public Array(Type element, int length) {
      this(element, length, null);
    }

    /** The length of an array that its buffer sizes. */
    public static final int RUNTIME = -1;

    public boolean runtimeSized() {
      return length == RUNTIME;
    }
  }

  /** An atomic {@code INT} or {@code UINT}. */
  record Atomic(Scalar element) implements Type {}

  /** A sampled texture; {@code element} is {@code FLOAT} for depth. */
  record Texture(Dimension dimension, Scalar element, boolean depth) implements Type {}

  /** A storage texture, whose access is inferred from its uses. */
  record StorageTexture(Dimension dimension, TextureFormat format) implements Type {}

  /** Resources with no parameters. */
  enum Handle implements Type {
    SAMPLER,
    NON_FILTERING_SAMPLER,
    COMPARISON_SAMPLER,
    EXTERNAL_TEXTURE
  }

  /** The shape of a texture. */
  enum Dimension {
    D1,
    D2,
    D2_ARRAY,
    D2_MULTISAMPLED,
    D3,
    CUBE,
    CUBE_ARRAY
  }

  /** A struct member. Equality leaves out {@code doc} and {@code span}. */
  record Member(String name, Type type, Hints hints, String doc, Span span) {
    /** A member that the compiler makes up. */
    public Member(String name, Type type) {
      this(name, type, Hints.NONE, "", Span.NONE);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Member that
          && name.equals(that.name)
          && type.equals(that.type)
          && hints.equals(that.hints);
    }

    @Override
    public int hashCode() {
      return 31 * name.hashCode() + type.hashCode();
    }
  }

  /**
   * One of the classes that a sealed interface permits.
   *
   * @param name its simple name, made unique among the cases
   * @param member the member of the union that holds it, or -1 for a record with no component
   */
  record Case(String name, JavaName java, int member) {}

  /**
   * A record, a class, a union, or a struct that the compiler makes up. It has at least one member.
   *
   * <p>A union is a value of a sealed interface. Its first member, the tag, is the position of its
   * case. Only that case's member has a meaning, so in a buffer the others share its bytes.
   */
  final class Struct implements Type {
    private final String name;
    private final @Nullable JavaName java;
    private final boolean isClass;
    private final List<Member> members;
    private final List<Case> cases;
    private final String doc;
    private final Span span;
    // Cached, since nested structs share members and a walk would be exponential.
    private final int hash;
    private final boolean mutable;

    /** Describes a struct; {@code name} is a preference, which the namer makes legal and unique. */
    public Struct(
        String name,
        @Nullable JavaName java,
        boolean isClass,
        List<Member> members,
        String doc,
        Span span) {
      this(name, java, isClass, members, List.of(), doc, span);
    }

    /** Describes a union, unless {@code cases} is empty. */
    public Struct(
        String name,
        @Nullable JavaName java,
        boolean isClass,
        List<Member> members,
        List<Case> cases,
        String doc,
        Span span) {
      this.name = name;
      this.cases = List.copyOf(cases);
      this.java = java;
      this.isClass = isClass;
      this.members = List.copyOf(members);
      this.doc = doc;
      this.span = span;
      hash = Objects.hash(name, members);
      mutable = isClass || Lists.any(members, member -> member.type().mutable());
    }

    /** A struct that the compiler makes up. */
    public Struct(String name, List<Member> members) {
      this(name, null, false, members, "", Span.NONE);
    }

    public String name() {
      return name;
    }

    public @Nullable JavaName java() {
      return java;
    }

    /** Whether it is a class with a field that may be assigned. */
    public boolean isClass() {
      return isClass;
    }

    public List<Member> members() {
      return members;
    }

    /** The cases of a union, by tag. */
    public List<Case> cases() {
      return cases;
    }

    public String doc() {
      return doc;
    }

    public Span span() {
      return span;
    }

    /** The position of the member with this Java name, or -1. */
    public int indexOf(String member) {
      for (int i = 0; i < members.size(); i++) {
        if (members.get(i).name().equals(member)) {
          return i;
        }
      }
      return -1;
    }

    @Override
    public boolean mutable() {
      return mutable;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other == this
          || (other instanceof Struct that
              && hash == that.hash
              && name.equals(that.name)
              && Objects.equals(java, that.java)
              && members.equals(that.members));
    }

    @Override
    public int hashCode() {
      return hash;
    }

    @Override
    public String toString() {
      return name;
    }
  }

  /** Whether Java code can change a thing of this type, so that a reference differs from a copy. */
  default boolean mutable() {
    return this instanceof Array || this instanceof Atomic;
  }

  /** How many of its outermost dimensions have no fixed length: 2 for a {@code float[][]}. */
  default int openDepth() {
    return this instanceof Array array && array.runtimeSized() ? 1 + array.element.openDepth() : 0;
  }

  /** For an array of arrays of no fixed lengths, one of its innermost rows; else itself. */
  default Type flattened() {
    return openDepth() > 1 ? indexed().flattened() : this;
  }

  /** Whether this is a {@code LONG} or a {@code DOUBLE}, which every target holds as two words. */
  default boolean wide() {
    return this == Scalar.LONG || this == Scalar.DOUBLE;
  }

  /** Whether this is a value of a sealed interface. */
  default boolean isUnion() {
    return this instanceof Struct struct && !struct.cases().isEmpty();
  }

  /** Whether this, or any member or element in it, passes a test. */
  default boolean holds(java.util.function.Predicate<Type> test) {
    return holds(test, new HashSet<>());
  }

  private boolean holds(java.util.function.Predicate<Type> test, Set<Type> seen) {
    if (test.test(this)) {
      return true;
    }
    if (this instanceof Array array) {
      return array.element().holds(test, seen);
    }
    return this instanceof Struct struct
        && seen.add(struct)
        && Lists.any(struct.members(), member -> member.type().holds(test, seen));
  }

  /** Whether this is a texture or a sampler. */
  default boolean opaque() {
    return this instanceof Texture || this instanceof StorageTexture || this instanceof Handle;
  }

  /** The component type of a scalar, vector or matrix; {@code VOID} for all else. */
  default Scalar scalar() {
    if (this instanceof Scalar scalar) {
      return scalar;
    }
    if (this instanceof Vector vector) {
      return vector.element();
    }
    return this instanceof Matrix ? Scalar.FLOAT : Scalar.VOID;
  }

  /** The scalar or vector of this one's size, with other components. */
  default Type withScalar(Scalar scalar) {
    return this instanceof Vector vector ? new Vector(scalar, vector.size()) : scalar;
  }

  /** What indexing an array, a matrix or a vector gives. */
  default Type indexed() {
    if (this instanceof Array array) {
      return array.element();
    }
    return this instanceof Matrix matrix ? matrix.column() : scalar();
  }
}
