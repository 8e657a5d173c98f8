package dev.shadegrown.processor.front.body;

import dev.shadegrown.processor.ir.Expr;
import java.util.Map;

/** What a Java expression or variable stands for while it is translated. */
sealed interface Value {
  /** An immutable value. */
  record Data(Expr expr, Mark mark) implements Value {
    Data(Expr expr) {
      this(expr, Mark.NONE);
    }
  }

  /** What is known of a number beyond its type. */
  enum Mark {
    NONE,
    /** It came from a {@code u32}. */
    UNSIGNED
  }

  /** A new mutable thing that has no owner yet. */
  record Fresh(Expr expr) implements Value {}

  /**
   * A reference to a mutable thing or a resource.
   *
   * @param born when it was read from its slot, by the clock of {@link AliasChecks}
   */
  record Ref(Expr place, int born) implements Value {}

  /** An assignable variable or field; only locals and composites hold one. */
  record Cell(Expr place, Mark mark) implements Value {}

  /** An assignable variable that holds references or composites; only locals hold one. */
  record Rebindable(BranchMerge merge) implements Value {}

  /**
   * An object that exists only at compile time.
   *
   * @param identity its class, or the tree of its lambda or method reference
   * @param parts fields and captured variables by their elements, and the {@link Role}s
   */
  record Composite(Object identity, Map<Object, Value> parts) implements Value {}

  /** Parts and identities that no element names. */
  enum Role {
    OUTER,
    FIRST,
    SECOND,
    CHAIN,
    IDENTITY
  }

  /** No value. */
  enum Absent implements Value {
    /** The result of a void call. */
    VOID,
    /** A variable whose error is already reported. */
    POISON
  }
}
