package dev.shadegrown.processor.ir;

import java.util.Set;

/**
 * What generated code may do with a struct that crosses to the host.
 *
 * @param construction how its codec can make one
 * @param finalMembers the names of the fields that cannot be assigned
 * @param subclassable whether an instance may be of another class
 * @param isPublic whether every package can name it
 * @param origin where it comes from, which decides where its codec is
 */
public record HostClass(
    Construction construction,
    Set<String> finalMembers,
    boolean subclassable,
    boolean isPublic,
    Origin origin) {
  /** How a struct is taken apart and put together. */
  public enum Construction {
    /** By accessors and the canonical constructor. */
    RECORD,
    /** By its fields and a constructor with no parameters. */
    EMPTY_CONSTRUCTOR,
    /** By its fields and a constructor with a parameter for each. */
    FULL_CONSTRUCTOR,
    /** It is generic, or something of it is private. */
    REFLECTION
  }

  /** Where a struct's class comes from. */
  public enum Origin {
    SOURCE,
    BINARY,
    BINARY_WITH_CODEC
  }
}
