package dev.shadegrown.processor.wgsl;

import java.util.ArrayList;
import java.util.List;

/** What one declaration mentions. This is all that is kept of a function's statements. */
final class Uses {
  /** The names that no local declaration hides. */
  final List<Expression.Name> names = new ArrayList<>();

  final List<Expression.Call> calls = new ArrayList<>();

  /** The accesses whose base is one of {@link #names}. */
  final List<Expression.Access> accesses = new ArrayList<>();

  /** The places that are assigned, or whose address is taken to do more than read them. */
  final List<Expression> written = new ArrayList<>();

  /** The type of each variable that is declared in a loop with no value. */
  final List<Expression.Name> unsetInLoops = new ArrayList<>();

  final List<Attribute> statementAttributes = new ArrayList<>();
}
