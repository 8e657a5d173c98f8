package dev.shadegrown.runtime.device;

import org.jspecify.annotations.Nullable;

/** One thread's use of one device. A dispatch's failure belongs to the caller that asked for it. */
public final class Caller {
  /** Its first failure that none of its own calls has thrown. */
  @Nullable Failure unreported;

  /** The failure that it last heard of, which stands for any other up to a dispatch. */
  @Nullable Failure heard;

  long heardThrough;

  /** The label of the resources that it creates now. Only its own thread touches this. */
  public @Nullable String label;

  /** The debug group of the commands that it records now. Only its own thread touches this. */
  public DebugGroups.@Nullable Group debugGroup;
}
