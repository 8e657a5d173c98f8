package dev.shadegrown.runtime.device;

import org.jspecify.annotations.Nullable;

/** One thread's use of one device. A dispatch's failure belongs to the caller that asked for it. */
public final class Caller {
  /** Its first failure that none of its own calls has thrown. */
  @Nullable Failure unreported;
}
