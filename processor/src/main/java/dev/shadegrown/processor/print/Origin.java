package dev.shadegrown.processor.print;

import dev.shadegrown.processor.diagnostic.Span;

/** The Java source of printed code, from an offset in its text up to the next origin's. */
public record Origin(int offset, Span span) {}
