package dev.shadegrown.runtime;

import static java.util.Objects.requireNonNull;

import dev.shadegrown.runtime.device.LogicalDevice;
import dev.shadegrown.runtime.wgpu.Device;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How to open a {@link Gpu}. Immutable: start from {@link #DEFAULT}. */
public final class GpuOptions {
  /** The best adapter, with its features and its own limits, and run-time checks on. */
  public static final GpuOptions DEFAULT = new GpuOptions(null, Map.of(), Map.of(), true);

  private final @Nullable Adapter adapter;
  private final Map<Feature, Boolean> features;
  private final Map<String, Long> limits;
  final boolean checks;

  private GpuOptions(
      @Nullable Adapter adapter,
      Map<Feature, Boolean> features,
      Map<String, Long> limits,
      boolean checks) {
    this.adapter = adapter;
    this.features = features;
    this.limits = limits;
    this.checks = checks;
  }

  /** Returns these options on one of {@link Gpu#adapters}. */
  public GpuOptions adapter(Adapter chosen) {
    return new GpuOptions(requireNonNull(chosen, "adapter"), features, limits, checks);
  }

  /**
   * Returns these options on the adapter with this {@link Adapter#id}.
   *
   * @throws GpuException if the machine has none with it
   */
  public GpuOptions adapter(String id) {
    return adapter(Adapter.withId(requireNonNull(id, "id")));
  }

  /** Returns these options on the best adapter that has the feature. */
  public GpuOptions require(Feature feature) {
    return new GpuOptions(adapter, with(features, feature, true), limits, checks);
  }

  /**
   * Returns these options with a feature turned off, to try a program as a lesser device runs it.
   */
  public GpuOptions without(Feature feature) {
    return new GpuOptions(adapter, with(features, feature, false), limits, checks);
  }

  /**
   * Returns these options with exactly this limit, on the best adapter that reaches it.
   *
   * @param name WebGPU's name, such as {@code maxStorageBufferBindingSize}
   */
  public GpuOptions limit(String name, long value) {
    if (value < 0) {
      throw new IllegalArgumentException("the limit " + name + " cannot be " + value);
    }
    return new GpuOptions(adapter, features, with(limits, name, value), checks);
  }

  /**
   * Returns these options with run-time checks off. An entry then does not throw where the JVM
   * would; memory stays safe, but the result of such an access is unspecified.
   */
  public GpuOptions unchecked() {
    return new GpuOptions(adapter, features, limits, false);
  }

  /** Opens a device on the adapter that {@link #chooseAdapter} gave. */
  LogicalDevice open(Adapter chosen) {
    Set<Feature> enabled = featuresOn(chosen);
    int[] wanted = new int[enabled.size()];
    int count = 0;
    for (Feature feature : enabled) {
      wanted[count++] = feature.nativeValue();
    }
    return new LogicalDevice(
        new Device(chosen.source, wanted, limitsOn(chosen)), chosen.traits(), enabled);
  }

  Adapter chooseAdapter() {
    List<Adapter> candidates = adapter == null ? Adapter.all() : List.of(adapter);
    if (candidates.isEmpty()) {
      throw new GpuException(
          "no GPU adapter was found. Install your GPU's driver; on Linux also the Vulkan loader"
              + " (libvulkan1). With no GPU, install Mesa's lavapipe (conda-forge: mesa-lavapipe"
              + " and libvulkan-loader) and set VK_DRIVER_FILES to its lvp_icd file");
    }
    List<String> reasons = new ArrayList<>();
    for (Adapter candidate : candidates) {
      List<String> lacks = lacks(candidate);
      if (lacks.isEmpty()) {
        return candidate;
      }
      reasons.add(candidate + " lacks " + String.join(" and ", lacks));
    }
    throw new GpuException("no adapter fits the options: " + String.join("; ", reasons));
  }

  private Set<Feature> featuresOn(Adapter chosen) {
    Set<Feature> enabled = EnumSet.noneOf(Feature.class);
    for (Feature feature : chosen.features()) {
      if (features.getOrDefault(feature, true)) {
        enabled.add(feature);
      }
    }
    return Collections.unmodifiableSet(enabled);
  }

  private Map<String, Long> limitsOn(Adapter chosen) {
    Map<String, Long> wanted = new HashMap<>(chosen.limits());
    wanted.putAll(limits);
    return wanted;
  }

  private List<String> lacks(Adapter candidate) {
    List<String> lacks = new ArrayList<>();
    for (Map.Entry<Feature, Boolean> feature : features.entrySet()) {
      if (feature.getValue() && !candidate.features().contains(feature.getKey())) {
        lacks.add(feature.getKey().toString());
      }
    }
    for (Map.Entry<String, Long> limit : limits.entrySet()) {
      String name = limit.getKey();
      Long offered = candidate.limits().get(name);
      if (offered == null) {
        throw new IllegalArgumentException(
            name + " is no limit; there are " + candidate.limits().keySet());
      }
      if (name.startsWith("min") ? limit.getValue() < offered : limit.getValue() > offered) {
        lacks.add(name + " " + limit.getValue() + " (it has " + offered + ")");
      }
    }
    return lacks;
  }

  private static <K, V> Map<K, V> with(Map<K, V> map, K key, V value) {
    Map<K, V> copy = new LinkedHashMap<>(map);
    copy.put(requireNonNull(key), value);
    return copy;
  }
}
