package dev.shadegrown.runtime.wgpu;

import dev.shadegrown.runtime.wgpu.Enums.CompositeAlphaMode;
import dev.shadegrown.runtime.wgpu.Enums.PresentMode;
import dev.shadegrown.runtime.wgpu.Enums.SurfaceGetCurrentTextureStatus;
import dev.shadegrown.runtime.wgpu.Enums.TextureFormat;

/** The C structs that make, configure and present a surface. */
public final class SurfaceStructs {
  private SurfaceStructs() {}

  public static final class SurfaceDescriptor extends Struct<SurfaceDescriptor> {
    SurfaceDescriptor() {
      super(24);
    }

    public <T extends Struct<T>> T newNextInChain(Class<T> type) {
      return point(0, type);
    }

    public SurfaceDescriptor label(String value) {
      return putText(8, value);
    }
  }

  public static final class SurfaceSourceXlibWindow extends Struct<SurfaceSourceXlibWindow> {
    SurfaceSourceXlibWindow() {
      super(32, 6);
    }

    public SurfaceSourceXlibWindow display(long value) {
      return putLong(16, value);
    }

    public SurfaceSourceXlibWindow window(long value) {
      return putLong(24, value);
    }
  }

  public static final class SurfaceSourceWaylandSurface
      extends Struct<SurfaceSourceWaylandSurface> {
    SurfaceSourceWaylandSurface() {
      super(32, 7);
    }

    public SurfaceSourceWaylandSurface display(long value) {
      return putLong(16, value);
    }

    public SurfaceSourceWaylandSurface surface(long value) {
      return putLong(24, value);
    }
  }

  public static final class SurfaceSourceWindowsHwnd extends Struct<SurfaceSourceWindowsHwnd> {
    SurfaceSourceWindowsHwnd() {
      super(32, 5);
    }

    public SurfaceSourceWindowsHwnd hinstance(long value) {
      return putLong(16, value);
    }

    public SurfaceSourceWindowsHwnd hwnd(long value) {
      return putLong(24, value);
    }
  }

  public static final class SurfaceSourceMetalLayer extends Struct<SurfaceSourceMetalLayer> {
    SurfaceSourceMetalLayer() {
      super(24, 4);
    }

    public SurfaceSourceMetalLayer layer(long value) {
      return putLong(16, value);
    }
  }

  public static final class SurfaceCapabilities extends Struct<SurfaceCapabilities> {
    SurfaceCapabilities() {
      super(64);
    }

    public int[] formats() {
      return getInts(24);
    }

    public int[] presentModes() {
      return getInts(40);
    }

    public int[] alphaModes() {
      return getInts(56);
    }
  }

  public static final class SurfaceConfiguration extends Struct<SurfaceConfiguration> {
    SurfaceConfiguration() {
      super(64);
    }

    public SurfaceConfiguration device(long value) {
      return putLong(8, value);
    }

    public SurfaceConfiguration format(TextureFormat value) {
      return putEnum(16, value);
    }

    public SurfaceConfiguration usage(long value) {
      return putLong(24, value);
    }

    public SurfaceConfiguration width(int value) {
      return putInt(32, value);
    }

    public SurfaceConfiguration height(int value) {
      return putInt(36, value);
    }

    public SurfaceConfiguration alphaMode(CompositeAlphaMode value) {
      return putEnum(56, value);
    }

    public SurfaceConfiguration presentMode(PresentMode value) {
      return putEnum(60, value);
    }
  }

  public static final class SurfaceTexture extends Struct<SurfaceTexture> {
    private static final SurfaceGetCurrentTextureStatus[] STATUSES =
        SurfaceGetCurrentTextureStatus.values();

    SurfaceTexture() {
      super(24);
    }

    public long texture() {
      return getLong(8);
    }

    public SurfaceGetCurrentTextureStatus status() {
      return getEnum(16, STATUSES);
    }
  }
}
