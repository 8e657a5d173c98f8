package dev.shadegrown.processor.lower.schedule;

import dev.shadegrown.processor.ir.Expr;

/**
 * What a schedule's code starts from.
 *
 * @param group the workgroup's number in the whole dispatch, unsigned
 * @param lane the invocation's number in its workgroup, unsigned
 * @param count the items on each axis
 */
record Inputs(Expr group, Expr lane, Expr count) {}
