import static dev.shadegrown.Builtins.length;
import static dev.shadegrown.Builtins.sin;
import static dev.shadegrown.Builtins.vec4;

import dev.shadegrown.ExternalTexture;
import dev.shadegrown.FragmentEntry;
import dev.shadegrown.Sampler;
import dev.shadegrown.Shader;
import dev.shadegrown.Vec2;
import dev.shadegrown.Vec4;

/**
 * Shows a video as if through rippling water.
 *
 * @param strength how far the picture is bent, from 0 to 0.1; default 0.02
 */
@Shader
public record Ripple(ExternalTexture video, Sampler linear, float time, float strength) {
  /** With no vertex entry, the export covers the screen, and {@code uv} runs from 0 to 1. */
  @FragmentEntry
  Vec4 fragment(Vec2 uv) {
    Vec2 outward = uv.sub(0.5f);
    float wave = sin(40 * length(outward) - 4 * time);
    Vec4 seen = video.sampleBaseClampToEdge(linear, uv.add(outward.mul(2 * strength * wave)));
    return vec4(seen.rgb(), 1);
  }
}
