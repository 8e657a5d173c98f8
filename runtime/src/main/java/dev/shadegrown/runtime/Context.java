package dev.shadegrown.runtime;

import dev.shadegrown.runtime.wgpu.Device;
import dev.shadegrown.runtime.wgpu.Enums.QueryType;
import dev.shadegrown.runtime.wgpu.Struct;
import dev.shadegrown.runtime.wgpu.Wgpu;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All the state of one {@link Gpu}, and the lock that guards it. */
final class Context {
  final Adapter adapter;
  final Set<Feature> features;
  final boolean checks;
  final Device device;
  final SpareBuffers spareBuffers;
  final Submissions submissions;
  final Batch batch;
  final Uploads uploads;
  final Downloads downloads;
  final Faults faults;
  final ComputePass compute;
  final OneShot oneShot = new OneShot(this);
  final Blits blits = new Blits(this);
  final Renderer renderer = new Renderer(this);
  final Orphans orphans = new Orphans();
  final BindGroups bindGroups;
  final Samplers samplers = new Samplers(this);
  final Queries occlusion = new Queries(this, QueryType.OCCLUSION);
  final Queries timestamps = new Queries(this, QueryType.TIMESTAMP);
  final Set<Allocation> allocations = new LinkedHashSet<>();
  @Nullable Profiler profiler;

  private final Map<ShaderCode, Program> programs = new HashMap<>();
  private final Map<GroupCode, GroupType> sharedGroups = new HashMap<>();
  private final List<Kept> kept = new ArrayList<>();
  private final ExitReport exitReport;
  private long clock;
  private volatile boolean closed;

  private record Kept(long handle, Wgpu release) {}

  Context(GpuOptions options) {
    adapter = options.chooseAdapter();
    features = options.featuresOn(adapter);
    checks = options.checks;
    bindGroups = new BindGroups(adapter);
    int[] wanted = new int[features.size()];
    int count = 0;
    for (Feature feature : features) {
      wanted[count++] = feature.nativeValue();
    }
    device = new Device(adapter.source, wanted, options.limitsOn(adapter));
    spareBuffers = new SpareBuffers(device);
    submissions = new Submissions(device, adapter);
    try {
      batch = new Batch(this);
    } catch (GpuException e) {
      device.release();
      throw e;
    }
    uploads = new Uploads(this);
    downloads = new Downloads(this);
    faults = new Faults(this);
    compute = new ComputePass(this);
    exitReport = new ExitReport(this);
    adapter.noteIfSoftware();
  }

  /** A number above all that came before: for identities, and for telling what happened first. */
  long tick() {
    return ++clock;
  }

  /** The last tick. While it stands, no binding has changed, and nothing was written or closed. */
  long now() {
    return clock;
  }

  boolean isClosed() {
    return closed;
  }

  void checkOpen() {
    if (closed) {
      throw new IllegalStateException("this Gpu is closed");
    }
    if (device.lost()) {
      device.check();
    }
  }

  /** Readies the device for a resource that the user asks for. */
  void makeRoom() {
    checkOpen();
    orphans.reclaim();
  }

  void require(Feature feature, String what) {
    if (!features.contains(feature)) {
      throw new UnsupportedOperationException(
          what + " needs the feature " + feature + ", which this Gpu on " + adapter + " lacks");
    }
  }

  /** Creates an object that lives as long as the device. */
  long keep(Wgpu creator, Struct<?> descriptor, Wgpu release) {
    long handle = device.create(creator, descriptor, release);
    kept.add(new Kept(handle, release));
    return handle;
  }

  Program program(ShaderCode code) {
    Program program = programs.get(code);
    if (program == null) {
      program = new Program(this, code);
      programs.put(code, program);
    }
    return program;
  }

  GroupType sharedGroup(GroupCode code) {
    GroupType type = sharedGroups.get(code);
    if (type == null) {
      type = new GroupType(this, code.name, code.entries, code.codecs);
      sharedGroups.put(code, type);
    }
    return type;
  }

  /** Waits for all work, and throws the first failure that no read has thrown. */
  void finish() {
    checkOpen();
    downloads.finish();
  }

  /** Frees everything, after the work in flight. */
  void close() {
    if (closed) {
      return;
    }
    try {
      if (!device.lost()) {
        finish();
      }
    } finally {
      release();
    }
  }

  private void release() {
    downloads.drain();
    oneShot.conveyor.release();
    closed = true;
    exitReport.cancel();
    for (Allocation allocation : List.copyOf(allocations)) {
      allocation.release();
    }
    spareBuffers.release();
    bindGroups.clear();
    for (Kept object : kept.reversed()) {
      object.release.call(object.handle);
    }
    kept.clear();
    programs.clear();
    sharedGroups.clear();
    // What is left would wait for the device, and waiting for a lost one aborts.
    if (!device.lost()) {
      batch.awaitAll();
      uploads.release();
      downloads.release();
      device.release();
    }
  }
}
