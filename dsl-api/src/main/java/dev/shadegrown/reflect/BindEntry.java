package dev.shadegrown.reflect;

import dev.shadegrown.Stage;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One binding of a shader: enough to make its WebGPU layout entry, or to bind it in GL.
 *
 * @param group the WGSL group number
 * @param binding the WGSL binding number
 * @param name its identifier in WGSL and GLSL: the Java name unless a target reserves that
 * @param space {@code STORAGE} for storage buffers, {@code UNIFORM} for all else
 * @param access of a storage buffer
 * @param resourceKind what is bound
 * @param owner who decides the layout
 * @param glslSpelling how GLSL declares a host-owned struct
 * @param structName when its type is a struct: the name of its GLSL block
 * @param textureDim of a texture or a storage texture
 * @param textureElem of a texture that is no depth texture
 * @param sampleType of a texture
 * @param storageFormat of a storage texture, in WebGPU's spelling
 * @param storageAccess of a storage texture
 * @param textureDepth whether it is a depth texture
 * @param samplerComparison whether it is a comparison sampler
 * @param stages the stages whose entries reach it; for a host-owned binding, a lower bound
 * @param javaName the component of the shader or of its shared group, or for a member of a material
 *     a path such as {@code material.albedo}; null if it is generated
 * @param role what a generated binding is for
 * @param visibility for a member of a shared group, the stages in that group's layout
 * @param samplerType of a sampler
 * @param fallback of a texture that may be left out, the red, green, blue and alpha of the one
 *     texel to bind in its place, from 0 to 255; for a depth texture all are 255, a depth of 1
 * @param hasDynamicOffset whether a buffer takes a dynamic offset
 * @param dynamicStride the distance in bytes between the elements that a dynamic offset selects
 * @param minBindingSize the fewest bytes that a buffer binding may have
 * @param layout what a buffer holds
 * @param rows of an array of arrays, whose {@code layout} is that of its innermost elements
 * @param glsl how GL binds a buffer or an image; {@link Reflection#glslSamplers} has the textures
 */
public record BindEntry(
    int group,
    int binding,
    String name,
    Space space,
    @Nullable BufferAccess access,
    ResourceKind resourceKind,
    Owner owner,
    @Nullable GlslSpelling glslSpelling,
    @Nullable String structName,
    @Nullable TextureDim textureDim,
    @Nullable ScalarType textureElem,
    @Nullable SampleType sampleType,
    @Nullable String storageFormat,
    @Nullable StorageAccess storageAccess,
    boolean textureDepth,
    boolean samplerComparison,
    List<Stage> stages,
    @Nullable String javaName,
    @Nullable Role role,
    @Nullable List<Stage> visibility,
    @Nullable SamplerType samplerType,
    @Nullable List<Integer> fallback,
    boolean hasDynamicOffset,
    @Nullable Integer dynamicStride,
    @Nullable Integer minBindingSize,
    @Nullable TypeLayout layout,
    @Nullable Rows rows,
    Glsl.@Nullable Binding glsl) {

  /**
   * How an array of arrays is divided. Its own binding holds the innermost elements, row after row.
   * A second one holds a table of ints: the array's length; then for each level of rows, outermost
   * first, where each row starts and where the last one ends. The innermost rows start at positions
   * among the elements, and any others at positions in this table.
   *
   * @param binding the table's number, in the same group
   * @param depth the dimensions whose lengths the table gives: 2 for a {@code float[][]}
   */
  public record Rows(int binding, int depth) {}

  /**
   * Returns the stages to put in the layout entry: the shared group's, else those that reach it.
   */
  public List<Stage> layoutStages() {
    return visibility == null ? stages : visibility;
  }

  /** The address space of a binding. */
  public enum Space {
    UNIFORM,
    STORAGE;

    @Override
    public String toString() {
      return Spelling.of(this);
    }
  }

  /** What a shader may do to a storage buffer. */
  public enum BufferAccess {
    READ,
    READ_WRITE;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** What is bound. */
  public enum ResourceKind {
    UNIFORM_BUFFER,
    STORAGE_BUFFER,
    TEXTURE,
    STORAGE_TEXTURE,
    SAMPLER,
    EXTERNAL_TEXTURE;

    @Override
    public String toString() {
      return Spelling.of(this);
    }
  }

  /** Who decides a binding's layout. */
  public enum Owner {
    /** The host builds the layout from this entry. */
    MODULE,
    /** The host's own layout rules, and nothing is allocated for the binding. */
    HOST;

    @Override
    public String toString() {
      return Spelling.of(this);
    }
  }

  /** How GLSL declares a host-owned struct. */
  public enum GlslSpelling {
    STD140_BLOCK,
    /** One plain uniform for each member, under the member's name, in declaration order. */
    LOOSE;

    @Override
    public String toString() {
      return Spelling.of(this);
    }
  }

  /** The shape of a texture. */
  public enum TextureDim {
    D1,
    D2,
    D2_ARRAY,
    /** View dimension {@code 2d}, multisampled. */
    D2_MS,
    D3,
    CUBE,
    CUBE_ARRAY;

    @Override
    public String toString() {
      String name = Spelling.of(this);
      return name.charAt(0) == 'd' ? name.substring(1, 2) + "d" + name.substring(2) : name;
    }
  }

  /** The formats that a texture binding takes. */
  public enum SampleType {
    /** Only filterable formats. */
    FLOAT,
    UNFILTERABLE_FLOAT,
    DEPTH,
    SINT,
    UINT;

    @Override
    public String toString() {
      return Spelling.of(this);
    }
  }

  /** What a shader may do to a storage texture. */
  public enum StorageAccess {
    WRITE_ONLY,
    READ_ONLY,
    READ_WRITE;

    @Override
    public String toString() {
      return Spelling.of(this);
    }
  }

  /** The samplers that a sampler binding takes. */
  public enum SamplerType {
    FILTERING,
    NON_FILTERING,
    COMPARISON;

    @Override
    public String toString() {
      return Spelling.of(this);
    }
  }
}
