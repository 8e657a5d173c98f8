package dev.shadegrown.runtime.device;

import dev.shadegrown.runtime.wgpu.Calls;
import dev.shadegrown.runtime.wgpu.Instance;
import dev.shadegrown.runtime.wgpu.Wgpu;
import org.jspecify.annotations.Nullable;

/**
 * The debug groups that are open in a native command encoder or render pass. wgpu refuses one that
 * ends with a group open, and the runtime ends them whenever it likes, so groups are opened just
 * ahead of the commands that need them.
 */
public final class DebugGroups {
  /** One use of a name. Two with the same name are two groups. */
  public static final class Group {
    private final String name;
    private final @Nullable Group outer;

    public Group(String name, @Nullable Group outer) {
      this.name = name;
      this.outer = outer;
    }
  }

  private final boolean inPass;
  private @Nullable Group open;

  public DebugGroups(boolean inPass) {
    this.inPass = inPass;
  }

  /**
   * Closes and opens groups until {@code wanted} is the innermost. Without a debugger it is free.
   */
  public void moveTo(long encoder, @Nullable Group wanted) {
    if (!Instance.DEBUG) {
      return;
    }
    while (open != null && !isWithin(wanted, open)) {
      (inPass ? Wgpu.RENDER_PASS_ENCODER_POP_DEBUG_GROUP : Wgpu.COMMAND_ENCODER_POP_DEBUG_GROUP)
          .call(encoder);
      open = open.outer;
    }
    if (wanted != null && wanted != open) {
      moveTo(encoder, wanted.outer);
      Calls.pushDebugGroup(encoder, inPass, wanted.name);
      open = wanted;
    }
  }

  private static boolean isWithin(@Nullable Group inner, Group outer) {
    return inner != null && (inner == outer || isWithin(inner.outer, outer));
  }
}
