package dev.shadegrown.processor.print;

/** How code is laid out. */
public enum Style {
  /** As a person would write it. */
  READABLE,
  /** With no comments or spare spaces, and short names for all that a host cannot see. */
  MINIFIED
}
