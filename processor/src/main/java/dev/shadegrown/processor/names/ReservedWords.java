package dev.shadegrown.processor.names;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringTokenizer;

/** The words that WGSL, or some GLSL dialect, keeps for itself. */
public final class ReservedWords {
  /** WGSL's keywords and reserved words, for {@link #words}. */
  public static final String WGSL_KEYWORDS =
      """
      alias break case const const_assert continue continuing default diagnostic discard else
      enable false fn for if let loop override requires return struct switch true var while
      NULL Self abstract active alignas alignof as asm asm_fragment async attribute auto await
      become cast catch class co_await co_return co_yield coherent column_major
      common compile compile_fragment concept const_cast consteval constexpr constinit crate
      debugger decltype delete demote demote_to_helper do dynamic_cast enum explicit export extends
      extern external fallthrough filter final finally friend from fxgroup get goto groupshared
      highp impl implements import inline instanceof interface layout lowp macro macro_rules match
      mediump meta mod module move mut mutable namespace new nil noexcept noinline nointerpolation
      non_coherent noncoherent noperspective null nullptr of operator package packoffset partition
      pass patch pixelfragment precise precision premerge priv protected pub public readonly ref
      regardless register reinterpret_cast require resource restrict self set shared sizeof smooth
      snorm static static_assert static_cast std subroutine super target template this thread_local
      throw trait try type typedef typeid typename typeof union unless unorm unsafe unsized use
      using varying virtual volatile wgsl where with writeonly yield
      """;

  /** WGSL's predeclared types, which naga reads as keywords, and the words of naga's own. */
  private static final String WGSL_TYPES =
      """
      array atomic bitcast bool f16 f32 f64 i32 i64 u32 u64 ptr sampler sampler_comparison
      vec{2,3,4}{,f,h,i,u} mat{2,3,4}x{2,3,4}{,f,h} acceleration_structure ray_query
      binding_array
      handle signed {Compile,Compute,Domain,Geometry}Shader Hullshader
      RayDesc RayIntersection texture_{1d,1d_array,2d,2d_array,3d,cube,cube_array,external}
      texture_{,depth_}multisampled_2d{,_array} texture_depth_{2d,cube}{,_array}
      texture_storage_{1d,1d_array,2d,2d_array,3d}
      """;

  private static final String GLSL_KEYWORDS =
      """
      atomic_uint buffer centroid double fixed flat float half in inout input int invariant long
      out output row_major sample short superp uint uniform unsigned void packed demote
      {b,d,f,h,i,u}vec{2,3,4} {,d}mat{2,3,4}{,x2,x3,x4} {,i,u}subpassInput{,MS}
      {,i,u}{sampler,image}{1D,2D,3D,Cube,2DRect,3DRect,2DMS,Buffer}{,Array}{,Shadow}
      {,i,u}texture{1D,2D,3D,Cube,2DRect,2DMS,Buffer}{,Array} samplerShadow samplerExternalOES
      {,u}int{8,16,32,64}_t float{16,32,64}_t {i,u}{8,16,32,64}vec{2,3,4} f{16,32,64}vec{2,3,4}
      nonuniformEXT tileImageEXT nonprivate defined VULKAN
      {device,queuefamily,shadercall,subgroup,workgroup}coherent
      """;

  /** WGSL's enumerants and built-in functions, for {@link #words}. */
  public static final String WGSL_PREDECLARED =
      """
      function private workgroup storage read write read_write
      {r,rg,rgba}{8,16,32}{unorm,snorm,uint,sint,float} bgra8unorm rgb10a2{uint,unorm} rg11b10ufloat
      abs acos acosh all any arrayLength asin asinh atan atan2 atanh ceil clamp cos cosh
      count{Leading,Trailing}Zeros countOneBits cross degrees determinant distance dot
      dot4{I,U}8Packed exp exp2 extractBits faceForward first{Leading,Trailing}Bit floor fma fract
      frexp insertBits inverseSqrt ldexp length log log2 max min mix modf normalize pow
      quantizeToF16 radians reflect refract reverseBits round saturate select sign sin sinh
      smoothstep sqrt step tan tanh transpose trunc {dpdx,dpdy,fwidth}{,Coarse,Fine}
      texture{Dimensions,Gather,GatherCompare,Load,NumLayers,NumLevels,NumSamples,Store}
      textureSample{,Bias,Compare,CompareLevel,Grad,Level,BaseClampToEdge}
      atomic{Load,Store,Add,Sub,Max,Min,And,Or,Xor,Exchange,CompareExchangeWeak}
      {,un}pack{4x8,2x16}{snorm,unorm,float} {,un}pack4x{I,U}8{,Clamp}
      {storage,texture,workgroup,subgroup}Barrier workgroupUniformLoad
      subgroup{,Exclusive,Inclusive}{Add,Mul} subgroup{All,And,Any,Ballot,Elect,Max,Min,Or,Xor}
      subgroupBroadcast{,First} subgroupShuffle{,Down,Up,Xor} quadBroadcast quadSwap{Diagonal,X,Y}
      """;

  private static final String GLSL_PREDECLARED =
      """
      main inversesqrt roundEven isnan isinf floatBitsTo{Int,Uint} {int,uint}BitsToFloat
      {,un}pack{Snorm,Unorm,Half,Double}{2x16,4x8,2x32} faceforward matrixCompMult outerProduct
      inverse {less,greater}Than{,Equal} equal notEqual not uaddCarry usubBorrow {i,u}mulExtended
      bitfield{Extract,Insert,Reverse} bitCount find{L,M}SB dFd{x,y}{,Fine,Coarse}
      texture{,Proj}{,Lod,Grad}{,Offset} texture{Size,Samples,QueryLod,QueryLevels}
      texelFetch{,Offset} textureGatherOffset{,s} {texture,shadow}{1D,2D,3D,Cube}{,Proj}{,Lod}
      atomicCounter{,Increment,Decrement} atomicCompSwap image{Size,Samples,Load,Store}
      imageAtomic{Add,Min,Max,And,Or,Xor,Exchange,CompSwap} interpolateAt{Centroid,Sample,Offset}
      noise{1,2,3,4} barrier memoryBarrier{,AtomicCounter,Buffer,Shared,Image} groupMemoryBarrier
      ftransform Emit{,Stream}Vertex End{,Stream}Primitive {any,all}Invocation{,s,sEqual}
      """;

  static final Set<String> EVERYWHERE = words(WGSL_KEYWORDS, WGSL_TYPES, GLSL_KEYWORDS);

  /** GLSL compilers read {@code .length} as the array method, whatever stands before it. */
  static final Set<String> IN_STRUCT = words(WGSL_KEYWORDS, WGSL_TYPES, GLSL_KEYWORDS, "length");

  static final Set<String> IN_MODULE =
      words(WGSL_KEYWORDS, WGSL_TYPES, GLSL_KEYWORDS, WGSL_PREDECLARED, GLSL_PREDECLARED);

  private ReservedWords() {}

  /** The words of lists, in which braces hold choices. */
  public static Set<String> words(String... lists) {
    Set<String> words = new HashSet<>();
    for (String list : lists) {
      for (StringTokenizer each = new StringTokenizer(list); each.hasMoreTokens(); ) {
        words.addAll(expand(each.nextToken()));
      }
    }
    return words;
  }

  /** Expands braces as a shell does. */
  private static List<String> expand(String word) {
    int open = word.indexOf('{');
    if (open < 0) {
      return List.of(word);
    }
    int close = word.indexOf('}');
    List<String> words = new ArrayList<>();
    for (String choice : word.substring(open + 1, close).split(",", -1)) {
      words.addAll(expand(word.substring(0, open) + choice + word.substring(close + 1)));
    }
    return words;
  }
}
