package dev.shadegrown.processor.analyse.access;

import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Accumulation;
import dev.shadegrown.processor.ir.Expr;
import dev.shadegrown.processor.ir.Stmt;
import org.jspecify.annotations.Nullable;

/**
 * A statement that combines a value into a storage slot, and has no other use for the slot's value.
 *
 * @param place the slot, with the checks of its first evaluation
 * @param operand in the type that {@link Accumulation} takes
 * @param skipsNaN whether an operand that is NaN changes nothing
 * @param reader an earlier declaration that only reads the slot for this statement
 */
public record Update(
    Accumulation.Combiner combiner,
    Expr place,
    Expr operand,
    boolean skipsNaN,
    Stmt.@Nullable Declare reader,
    Span span) {}
