package dev.shadegrown.processor.wgsl;

import dev.shadegrown.processor.names.ReservedWords;
import java.util.Collection;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** The words to which WGSL gives a meaning. */
final class Words {
  static final Set<String> RESERVED = ReservedWords.words(ReservedWords.WGSL_KEYWORDS);

  /** With wgpu's 64-bit numbers and arrays of bindings. */
  static final Set<String> PREDECLARED =
      ReservedWords.words(
          ReservedWords.WGSL_PREDECLARED,
          """
          array atomic bitcast bool f16 f32 f64 i32 i64 u32 u64 ptr sampler sampler_comparison
          vec{2,3,4}{,f,h,i,u} mat{2,3,4}x{2,3,4}{,f,h} buffer buffer{View,ArrayView,Length}
          texture_{1d,2d,2d_array,3d,cube,cube_array,external} texture_{,depth_}multisampled_2d
          texture_depth_{2d,cube}{,_array} texture_storage_{1d,2d,2d_array,3d} binding_array
          """);

  static final Set<String> OF_F16 = ReservedWords.words("f16 vec{2,3,4}h mat{2,3,4}x{2,3,4}h");

  static final Set<String> ENABLE_EXTENSIONS =
      ReservedWords.words(
          "f16 clip_distances dual_source_blending subgroups primitive_index",
          "subgroup_size_control");

  static final Set<String> LANGUAGE_EXTENSIONS =
      ReservedWords.words(
          """
          readonly_and_readwrite_storage_textures packed_4x8_integer_dot_product
          unrestricted_pointer_parameters pointer_composite_access uniform_buffer_standard_layout
          subgroup_id subgroup_uniformity texture_and_sampler_let texture_formats_tier1
          linear_indexing immediate_address_space fragment_depth buffer_view swizzle_assignment
          """);

  /** With two of wgpu's own. */
  static final Set<String> BUILT_IN_VALUES =
      ReservedWords.words(
          """
          clip_distances frag_depth front_facing {global,local}_invocation_{id,index} position
          {instance,primitive,sample,vertex,view,workgroup}_index num_{workgroups,subgroups}
          sample_mask {workgroup,subgroup,subgroup_invocation}_id subgroup_size barycentric
          """);

  private Words() {}

  /** Says that a name is unknown, and which known one it may be a slip for. */
  static String unknown(String name, Collection<String> declared, String otherwise) {
    String lower = name.toLowerCase(Locale.ROOT);
    return Stream.concat(declared.stream(), PREDECLARED.stream().sorted())
        .filter(known -> isNear(lower, known.toLowerCase(Locale.ROOT)))
        .findFirst()
        .map(near -> name + " is not declared; did you mean " + near + "?")
        .orElse(name + " is not declared; " + otherwise);
  }

  /** Whether two words differ only in one stretch, which is short beside what they share. */
  private static boolean isNear(String a, String b) {
    int shorter = Math.min(a.length(), b.length());
    int head = 0;
    while (head < shorter && a.charAt(head) == b.charAt(head)) {
      head++;
    }
    int tail = 0;
    while (head + tail < shorter
        && a.charAt(a.length() - 1 - tail) == b.charAt(b.length() - 1 - tail)) {
      tail++;
    }
    return 3 * (Math.max(a.length(), b.length()) - head - tail) <= head + tail;
  }
}
