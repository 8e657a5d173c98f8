package dev.shadegrown.runtime;

import dev.shadegrown.runtime.device.DeviceTraits;
import dev.shadegrown.runtime.wgpu.Enums.BackendType;
import dev.shadegrown.runtime.wgpu.Instance;
import dev.shadegrown.runtime.wgpu.NativeAdapter;
import dev.shadegrown.runtime.wgpu.VulkanUuids;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A GPU, or a driver that imitates one, as one graphics API offers it. */
public final class Adapter {
  /** Kinds of adapter, from the most to the least preferred. */
  public enum Type {
    /** A GPU with memory of its own. */
    DISCRETE,
    /** A GPU that shares the CPU's memory. */
    INTEGRATED,
    /** A virtual GPU, or one that does not say. */
    UNKNOWN,
    /** A driver that runs on the CPU. */
    SOFTWARE
  }

  private static @Nullable List<Adapter> all;
  private static boolean softwareNoted;

  final NativeAdapter source;

  /** Whether it is a lavapipe older than the first that is known to run loops to their end. */
  private final boolean mayLimitLoops;

  private Adapter(NativeAdapter source) {
    this.source = source;
    mayLimitLoops =
        isSoftware() && driver().startsWith("Mesa ") && driver().compareTo("Mesa 26") < 0;
  }

  static synchronized List<Adapter> all() {
    if (all == null) {
      List<Adapter> found = new ArrayList<>();
      for (NativeAdapter source : Instance.get().adapters()) {
        Adapter adapter = new Adapter(source);
        int place = 0;
        while (place < found.size() && !adapter.isBetterThan(found.get(place))) {
          place++;
        }
        found.add(place, adapter);
      }
      all = List.copyOf(found);
    }
    return all;
  }

  /** The best adapter with this id; one GPU may have two drivers. */
  static Adapter withId(String id) {
    List<String> known = new ArrayList<>();
    for (Adapter adapter : all()) {
      if (adapter.id().equalsIgnoreCase(id)) {
        return adapter;
      }
      known.add(adapter.id() + " for " + adapter);
    }
    throw new GpuException(
        "no adapter has the id "
            + id
            + "; this machine has "
            + (known.isEmpty() ? "none, so install its GPU's driver" : String.join(", ", known)));
  }

  /** Returns the device's name. */
  public String name() {
    return source.name;
  }

  /**
   * Returns what tells it from the machine's other GPUs, and is the same in every process. On
   * Vulkan it is {@code GPU-} and the device's UUID. On other APIs it is made of the device's name
   * and its place among those with that name.
   */
  public String id() {
    List<NativeAdapter> alike =
        Instance.get().adapters().stream()
            .filter(other -> other.backend == source.backend && other.name.equals(name()))
            .toList();
    int place = alike.indexOf(source);
    List<UUID> uuids = source.backend == BackendType.VULKAN ? VulkanUuids.of(name()) : List.of();
    return uuids.size() == alike.size()
        ? "GPU-" + uuids.get(place)
        : backend() + '-' + name().replaceAll("\\W+", "-") + '-' + place;
  }

  /** Returns the driver's description of itself. */
  public String driver() {
    return source.driver;
  }

  /** Returns the graphics API: {@code Vulkan}, {@code Metal} or {@code D3D12}. */
  public String backend() {
    return switch (source.backend) {
      case VULKAN -> "Vulkan";
      case METAL -> "Metal";
      default -> source.backend.name();
    };
  }

  /** Returns what kind of adapter it is. */
  public Type type() {
    return switch (source.type) {
      case DISCRETE_GPU -> Type.DISCRETE;
      case INTEGRATED_GPU -> Type.INTEGRATED;
      case CPU -> Type.SOFTWARE;
      default -> Type.UNKNOWN;
    };
  }

  /** Returns the features that it offers. */
  public Set<Feature> features() {
    Set<Feature> features = EnumSet.noneOf(Feature.class);
    for (Feature feature : Feature.values()) {
      if (source.has(feature.nativeValue())) {
        features.add(feature);
      }
    }
    return features;
  }

  /** Returns its limits by their WebGPU names, such as {@code maxBufferSize}. */
  public Map<String, Long> limits() {
    return source.limits;
  }

  @Override
  public String toString() {
    return name() + " (" + backend() + ")";
  }

  DeviceTraits traits() {
    return new DeviceTraits(source, toString(), source.backend != BackendType.METAL, mayLimitLoops);
  }

  private boolean isSoftware() {
    return type() == Type.SOFTWARE;
  }

  /** Tells the user, once, that timings will not be a GPU's. */
  void noteIfSoftware() {
    synchronized (Adapter.class) {
      if (!isSoftware() || softwareNoted) {
        return;
      }
      softwareNoted = true;
    }
    StringBuilder note = new StringBuilder("Shadegrown: running in software, on ").append(name());
    if (cutsLoopsShort()) {
      note.append(
          "; this old Mesa ends shader loops after 65,535 iterations, so install a newer one");
    }
    System.err.println(note);
  }

  private boolean isBetterThan(Adapter other) {
    return type() == other.type()
        ? other.cutsLoopsShort() && !cutsLoopsShort()
        : type().compareTo(other.type()) < 0;
  }

  private boolean cutsLoopsShort() {
    return isSoftware() && driver().startsWith("Mesa ") && driver().compareTo("Mesa 23") < 0;
  }
}
