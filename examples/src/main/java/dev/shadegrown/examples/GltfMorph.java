package dev.shadegrown.examples;

import static java.util.Objects.requireNonNullElse;

import de.javagl.jgltf.model.AccessorModel;
import de.javagl.jgltf.model.MeshModel;
import de.javagl.jgltf.model.NodeModel;
import dev.shadegrown.ComputeEntry;
import dev.shadegrown.Cpu;
import dev.shadegrown.Index;
import dev.shadegrown.Shader;
import dev.shadegrown.runtime.Gpu;
import dev.shadegrown.runtime.GpuBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** One attribute of a node's mesh, moved towards its morph targets by that node's weights. */
final class GltfMorph {
  /** {@code offsets} holds one target after another, each as long as {@code rest}. */
  @Shader
  record Mix(float[] rest, float[] offsets, float[] weights, float[] mixed) {
    @ComputeEntry
    void run(@Index int i) {
      float value = rest[i];
      for (int target = 0; target < weights.length; target++) {
        value += weights[target] * offsets[target * rest.length + i];
      }
      mixed[i] = value;
    }
  }

  final GpuBuffer<float[]> mixed;
  final int channels;

  private final NodeModel node;
  private final float[] meshWeights;
  private final float[] rest;
  private final float[] offsets;
  private final GpuBuffer<float[]> weights;
  private final GltfMorph_MixGpu mix;

  GltfMorph(
      Gpu gpu,
      NodeModel node,
      MeshModel mesh,
      String name,
      AccessorModel attribute,
      List<Map<String, AccessorModel>> targets) {
    this.node = node;
    meshWeights = requireNonNullElse(mesh.getWeights(), new float[0]);
    channels = attribute.getElementType().getNumComponents();
    rest = GltfNumbers.floats(attribute);
    offsets = new float[targets.size() * rest.length];
    for (int i = 0; i < targets.size(); i++) {
      AccessorModel target = targets.get(i).get(name);
      if (target != null) {
        place(target, name, i * rest.length);
      }
    }
    weights = gpu.buffer(float[].class, targets.size());
    mixed = gpu.buffer(float[].class, rest.length);
    mix = GltfMorph_MixGpu.bind(gpu, gpu.buffer(rest), gpu.buffer(offsets), weights, mixed);
  }

  /** A target may have fewer channels than its attribute, as a tangent's has. */
  private void place(AccessorModel target, String name, int start) {
    int given = target.getElementType().getNumComponents();
    if (target.getCount() * channels != rest.length || given > channels) {
      throw new IllegalArgumentException(
          "a morph target's " + name + " does not fit its mesh's; export the model again");
    }
    float[] numbers = GltfNumbers.floats(target);
    for (int i = 0; i < numbers.length; i++) {
      offsets[start + i / given * channels + i % given] = numbers[i];
    }
  }

  /** Brings {@link #mixed} up to the weights that the node has now. */
  void update() {
    weights.write(weightsNow());
    mix.run(rest.length);
  }

  /** The same values, from the JVM. */
  float[] values() {
    float[] values = new float[rest.length];
    Cpu.run(new Mix(rest, offsets, weightsNow(), values), values.length);
    return values;
  }

  private float[] weightsNow() {
    return Arrays.copyOf(requireNonNullElse(node.getWeights(), meshWeights), weights.length());
  }
}
