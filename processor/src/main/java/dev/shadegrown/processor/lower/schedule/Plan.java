package dev.shadegrown.processor.lower.schedule;

import dev.shadegrown.internal.Schedule;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Stmt;
import java.util.List;

/**
 * One schedule of an entry.
 *
 * @param summary what it does, for the user
 * @param span the loop or the access that it is for
 */
record Plan(Schedule schedule, Inputs inputs, List<Stmt> body, String summary, Span span) {}
