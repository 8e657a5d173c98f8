package dev.shadegrown.runtime.device;

import org.jspecify.annotations.Nullable;

/** One thread's use of one device. A dispatch's failure belongs to the caller that asked for it. */
public final class Caller {
  /** Its first failure that none of its own calls has thrown. */
  @Nullable Failure unreported;

  /** The failure that it last heard of, which stands for any other up to a dispatch. */
  @Nullable Failure heard;

  long heardThrough;
}
