package dev.shadegrown.runtime.wgpu;

/** The bits of wgpu's usage masks. */
public final class Usage {
  public static final int BUFFER_MAP_READ = 1 << 0;
  public static final int BUFFER_MAP_WRITE = 1 << 1;
  public static final int BUFFER_COPY_SRC = 1 << 2;
  public static final int BUFFER_COPY_DST = 1 << 3;
  public static final int BUFFER_INDEX = 1 << 4;
  public static final int BUFFER_VERTEX = 1 << 5;
  public static final int BUFFER_UNIFORM = 1 << 6;
  public static final int BUFFER_STORAGE = 1 << 7;
  public static final int BUFFER_INDIRECT = 1 << 8;
  public static final int BUFFER_QUERY_RESOLVE = 1 << 9;
  public static final int TEXTURE_COPY_SRC = 1 << 0;
  public static final int TEXTURE_COPY_DST = 1 << 1;
  public static final int TEXTURE_TEXTURE_BINDING = 1 << 2;
  public static final int TEXTURE_STORAGE_BINDING = 1 << 3;
  public static final int TEXTURE_RENDER_ATTACHMENT = 1 << 4;

  private Usage() {}
}
