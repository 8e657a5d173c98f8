package dev.shadegrown.processor.lower.schedule;

import dev.shadegrown.internal.Schedule;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Stmt;
import java.util.List;

/**
 * One schedule of an entry, ready to be written.
 *
 * @param maxUnrolled in expression nodes, the largest of its loops that is worth writing out
 * @param summary what it does, for the user
 * @param span the loop or the access that it is for
 */
record Plan(
    Schedule schedule,
    java.util.function.Function<Inputs, List<Stmt>> writer,
    int maxUnrolled,
    String summary,
    Span span) {}
