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
      float[] keys) {}

  final float duration;
  private final List<Track> tracks = new ArrayList<>();

  GltfAnimation(AnimationModel animation) {
    float end = Float.MIN_NORMAL;
    for (AnimationModel.Channel channel : animation.getChannels()) {
      var sampler = channel.getSampler();
      float[] times = GltfNumbers.floats(sampler.getInput());
      if (channel.getNodeModel() != null && !channel.getPath().equals("weights")) {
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
      Vec4 value = valueAt(track, seconds % duration);
      switch (track.path) {
        case "translation" -> track.node.setTranslation(value.xyz().toArray());
        case "scale" -> track.node.setScale(value.xyz().toArray());
        default -> track.node.setRotation(value.normalize().toArray());
      }
    }
  }

  private static Vec4 valueAt(Track track, float time) {
    int found = Arrays.binarySearch(track.times, time);
    int from = Math.max(0, found >= 0 ? found : -found - 2);
    int to = Math.min(from + 1, track.times.length - 1);
    float span = track.times[to] - track.times[from];
    float t = span > 0 ? Math.clamp((time - track.times[from]) / span, 0, 1) : 0;
    return switch (track.curve) {
      case STEP -> key(track, from);
      case LINEAR ->
          track.path.equals("rotation")
              ? turned(key(track, from), key(track, to), t)
              : key(track, from).mix(key(track, to), t);
      // Each time has three keys: the slope before it, the value, and the slope after it.
      case CUBICSPLINE ->
          key(track, 3 * from + 1)
              .mix(key(track, 3 * to + 1), smoothstep(0, 1, t))
              .addScaled(key(track, 3 * from + 2), span * t * (1 - t) * (1 - t))
              .addScaled(key(track, 3 * to), span * t * t * (t - 1));
    };
  }

  /** Turns from one quaternion towards another at a steady rate, the short way; of any length. */
  private static Vec4 turned(Vec4 from, Vec4 to, float t) {
    float cosine = from.dot(to);
    float angle = Math.max(acos(Math.min(Math.abs(cosine), 1)), 1e-3f);
    return from.mul(sin((1 - t) * angle)).addScaled(to, Math.copySign(sin(t * angle), cosine));
  }

  private static Vec4 key(Track track, int index) {
    boolean rotation = track.path.equals("rotation");
    int at = index * (rotation ? 4 : 3);
    return vec4(
        track.keys[at], track.keys[at + 1], track.keys[at + 2], rotation ? track.keys[at + 3] : 0);
  }
}
