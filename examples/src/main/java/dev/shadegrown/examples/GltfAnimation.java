package dev.shadegrown.examples;

import static dev.shadegrown.Builtins.acos;
import static dev.shadegrown.Builtins.sin;
import static dev.shadegrown.Builtins.smoothstep;
import static dev.shadegrown.Builtins.vec4;

import de.javagl.jgltf.model.AnimationModel;
import de.javagl.jgltf.model.NodeModel;
import dev.shadegrown.Vec4;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Moves a model's nodes as one of its animations says, over and over. */
final class GltfAnimation {
  private record Track(
      NodeModel node,
      String path,
      AnimationModel.Interpolation curve,
      float[] times,
      float[] keys) {
    /** How many numbers a value has. */
    int width() {
      return keys.length
          / times.length
          / (curve == AnimationModel.Interpolation.CUBICSPLINE ? 3 : 1);
    }

    /** Up to four numbers of a key, from its {@code first} on. */
    Vec4 key(int index, int first) {
      float[] four = new float[4];
      System.arraycopy(keys, index * width() + first, four, 0, Math.min(4, width() - first));
      return vec4(four[0], four[1], four[2], four[3]);
    }
  }

  final float duration;
  private final List<Track> tracks = new ArrayList<>();

  GltfAnimation(AnimationModel animation) {
    float end = Float.MIN_NORMAL;
    for (AnimationModel.Channel channel : animation.getChannels()) {
      var sampler = channel.getSampler();
      float[] times = GltfNumbers.floats(sampler.getInput());
      if (channel.getNodeModel() != null) {
        tracks.add(
            new Track(
                channel.getNodeModel(),
                channel.getPath(),
                sampler.getInterpolation(),
                times,
                GltfNumbers.floats(sampler.getOutput())));
      }
      end = Math.max(end, times[times.length - 1]);
    }
    duration = end;
  }

  void pose(float seconds) {
    for (Track track : tracks) {
      float time = seconds % duration;
      Vec4 value = valueAt(track, time, 0);
      switch (track.path) {
        case "translation" -> track.node.setTranslation(value.xyz().toArray());
        case "scale" -> track.node.setScale(value.xyz().toArray());
        case "rotation" -> track.node.setRotation(value.normalize().toArray());
        default -> track.node.setWeights(weightsAt(track, time));
      }
    }
  }

  private static float[] weightsAt(Track track, float time) {
    float[] weights = new float[track.width()];
    for (int i = 0; i < weights.length; i++) {
      weights[i] = valueAt(track, time, i).x();
    }
    return weights;
  }

  private static Vec4 valueAt(Track track, float time, int first) {
    int found = Arrays.binarySearch(track.times, time);
    int from = Math.max(0, found >= 0 ? found : -found - 2);
    int to = Math.min(from + 1, track.times.length - 1);
    float span = track.times[to] - track.times[from];
    float t = span > 0 ? Math.clamp((time - track.times[from]) / span, 0, 1) : 0;
    return switch (track.curve) {
      case STEP -> track.key(from, first);
      case LINEAR ->
          track.path.equals("rotation")
              ? turned(track.key(from, first), track.key(to, first), t)
              : track.key(from, first).mix(track.key(to, first), t);
      // Each time has three keys: the slope before it, the value, and the slope after it.
      case CUBICSPLINE ->
          track
              .key(3 * from + 1, first)
              .mix(track.key(3 * to + 1, first), smoothstep(0, 1, t))
              .addScaled(track.key(3 * from + 2, first), span * t * (1 - t) * (1 - t))
              .addScaled(track.key(3 * to, first), span * t * t * (t - 1));
    };
  }

  /** Turns from one quaternion towards another at a steady rate, the short way; of any length. */
  private static Vec4 turned(Vec4 from, Vec4 to, float t) {
    float cosine = from.dot(to);
    float angle = Math.max(acos(Math.min(Math.abs(cosine), 1)), 1e-3f);
    return from.mul(sin((1 - t) * angle)).addScaled(to, Math.copySign(sin(t * angle), cosine));
  }
}
