package dev.shadegrown.tests.layout;

import static com.google.common.truth.Truth.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.shadegrown.processor.emit.reflection.ReflectionJson;
import dev.shadegrown.reflect.BindEntry;
import dev.shadegrown.reflect.EntryPoint;
import dev.shadegrown.reflect.Glsl;
import dev.shadegrown.reflect.Reflection;
import dev.shadegrown.reflect.Role;
import dev.shadegrown.reflect.TypeLayout;
import dev.shadegrown.testkit.Compiled;
import dev.shadegrown.testkit.Javac;
import dev.shadegrown.testkit.Shaders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Each field and rule of reflection. */
class ReflectionTest {
  private static final String SOURCE =
      Javac.IMPORTS
          + """
          class T {
            record Camera(Mat4 view, Vec3 eye) {}
            enum Mode { FAST, FINE }
            static Vec4 look(Texture2D<Vec4> t, Sampler s) { return t.sampleLevel(s, vec2(0f), 0f); }
            @Raw(wgsl = "x * 2.0", glsl = "x * 2.0") static float twice(float x) { return x * 2; }

            @Shader record Saxpy(float a, float[] x, float[] y) {
              @ComputeEntry void run(@Index int i) { y[i] = a * x[i] + y[i]; }
            }

            @Shader record Sampled(Texture2D<Vec4> viaHelper, Texture2D<Vec4> viaAlias, Texture2D<Vec4> both, Texture2D<Vec4> loaded,
                Texture2D<Vec4> measured, Texture2D<Vec4> unreached, Texture2D<Vec4> gathered, Texture2D<Vec4> exact,
                MultisampledTexture2D<Vec4> many, Texture2D<UVec4> uints, Texture3D<IVec4> sints, DepthTextureCube shadow,
                Sampler linear, NonFilteringSampler nearest, ComparisonSampler compare) {
              Vec4 hostOnly() { return look(unreached, linear); }
              @VertexEntry Vec4 main() { return both.load(ivec2(0)).add(loaded.load(measured.size())); }
              @FragmentEntry Vec4 fragment() {
                var alias = viaAlias;
                return look(viaHelper, linear).add(alias.sample(linear, vec2(0f))).add(look(both, linear))
                    .add(gathered.gather(0, linear, vec2(0f))).add(exact.sample(nearest, vec2(0f))).add(many.load(ivec2(0), 0))
                    .mul(shadow.sampleCompare(compare, vec3(1f), 0.5f));
              }
            }

            @Shader record Opaque(Texture2D<Vec4> plain, MultisampledTexture2D<Vec4> many, float[] out) {
              @ComputeEntry void run(@Index int i) { out[i] = twice(out[i]); }
            }

            @Shader record Clear(Texture2D<Vec4> plain, float[] out) {
              float hostOnly() { return twice(1f); }
              @ComputeEntry void run(@Index int i) { out[i] = 1f; }
            }

            @Shader record NoEntry(Texture2D<Vec4> sampled, Texture2D<Vec4> other, Sampler linear) {
              Vec4 shade() { return look(sampled, linear); }
            }

            @Shader record Kinds(Texture1D<Vec4> a, Texture2DArray<Vec4> b, TextureCubeArray c, ExternalTexture video,
                StorageTexture2D<Rgba8Unorm> written, StorageTexture3D<Rgba16Float> loaded, StorageTexture2DArray<R32Uint> changed,
                AtomicInteger counter, @Uniform(dynamic = true) Camera camera, byte[] bytes, @Constant int width, @Constant Mode mode) {
              @ComputeEntry(workgroupSizeFrom = "width") void run(@GlobalId int i, @Workgroup(5) float[] tile) {
                written.store(ivec2(i), loaded.load(ivec3(bytes.length)));
                changed.store(ivec2(i), 0, changed.loadUnsigned(ivec2(i), 0));
                tile[0] = video.load(ivec2(0)).x();
              }
            }

            @BindGroup record View(Camera camera, float[] lights, Texture2D<Vec4> sky, @Unfilterable Texture2D<Vec4> height,
                @Storage(Access.READ_WRITE) int[] hits, @Visibility(Stage.FRAGMENT) Sampler linear) {}
            @BindGroup record Material(Vec4 tint) {}
            record Engine(Mat2 u_turn, boolean u_on) {}

            @Shader record Owned(float gain, View view, @Group(3) Material material, @Uniform Camera second, @Uniform float target,
                @HostOwned Camera foreign, @HostOwned(loose = true) Engine engine, @Binding(9) Sampler pinned) {
              record Vertex(@Attribute("a_pos") Vec3 position, @Format(VertexFormat.UNORM8X4) Vec4 color) {}
              record Out(@ClipPosition Vec4 clip, int id, @Interpolate(sampling = Sampling.CENTROID) Vec4 color) {}
              @VertexEntry Out vertex(Vertex in, @PerInstance Mat2 turn, @InstanceIndex int id) {
                Camera camera = view.camera();
                return new Out(camera.view().mul(vec4(in.position().add(second.eye()).add(foreign.eye()), gain)), id, in.color());
              }
              @FragmentEntry Vec4 main(Out in, @FragCoord Vec4 at) {
                return engine.u_on() ? vec4(engine.u_turn().mul(at.xy()), target, view.lights()[in.id()]) : in.color();
              }
            }

            @Shader @RaisedLimits record Demanding(@Half float[] halves) {
              @ComputeEntry(512) void run(@GlobalId int i, @SubgroupSize int size) { halves[i] = size; }
            }
          }
          """;

  private static Compiled compiled;

  @BeforeAll
  static void compile() {
    compiled = Javac.compile(SOURCE).succeeded();
  }

  private static Reflection of(String name) {
    return LayoutCase.unchecked(
        () -> (Reflection) compiled.load("T_" + name + "Shader").getField("REFLECTION").get(null));
  }

  /** Each binding's name with one of its fields as JSON has it, for those that have the field. */
  private static String field(String shader, String field) {
    List<String> found = new ArrayList<>();
    for (JsonElement group :
        JsonParser.parseString(compiled.text("T_" + shader + ".json"))
            .getAsJsonObject()
            .getAsJsonArray("bindGroups")) {
      for (JsonElement binding : group.getAsJsonObject().getAsJsonArray("entries")) {
        JsonObject entry = binding.getAsJsonObject();
        if (entry.has(field)) {
          found.add(
              entry.get("name").getAsString()
                  + "="
                  + entry.get(field).toString().replace("\"", ""));
        }
      }
    }
    return String.join(" ", found);
  }

  @Test
  void buffersAndParams() {
    assertThat(field("Saxpy", "binding")).isEqualTo("x=0 y=1 params=2");
    assertThat(field("Saxpy", "space")).isEqualTo("x=storage y=storage params=uniform");
    assertThat(field("Saxpy", "access")).isEqualTo("x=read y=read_write");
    assertThat(field("Saxpy", "resourceKind"))
        .isEqualTo("x=storage-buffer y=storage-buffer params=uniform-buffer");
    assertThat(field("Saxpy", "owner")).isEqualTo("x=module y=module params=module");
    assertThat(field("Saxpy", "structName")).isEqualTo("params=Params");
    assertThat(field("Saxpy", "minBindingSize")).isEqualTo("x=4 y=4 params=16");
    var params = (TypeLayout.Struct) of("Saxpy").binding(Role.PARAMS).orElseThrow().layout();
    assertThat(
            params.members().stream()
                .map(member -> member.name() + " " + member.offset() + " " + member.role()))
        .containsExactly("a 0 null", "count 4 count", "origin 8 origin")
        .inOrder();
    EntryPoint run = of("Saxpy").entry("run");
    assertThat(run.workgroupSize()).containsExactly(64, 1, 1).inOrder();
    assertThat(run.itemsPerWorkgroup()).isEqualTo(run.workgroupSize());
    assertThat(run.bindings()).containsExactly("x", "y", "params");
    assertThat(run.glsl().version()).isEqualTo("310 es");
  }

  @Test
  void sampleTypeFollowsPairsThatEntriesReach() {
    assertThat(field("Sampled", "sampleType"))
        .isEqualTo(
            "viaHelper=float viaAlias=float both=float loaded=unfilterable-float"
                + " measured=unfilterable-float unreached=unfilterable-float gathered=float"
                + " exact=unfilterable-float many=unfilterable-float uints=uint sints=sint"
                + " shadow=depth");
    assertThat(field("Sampled", "samplerType"))
        .isEqualTo("linear=filtering nearest=non-filtering compare=comparison");
    assertThat(field("Sampled", "samplerComparison")).isEqualTo("compare=true");
    assertThat(field("Sampled", "textureDepth")).isEqualTo("shadow=true");
    assertThat(field("Sampled", "textureElem")).endsWith("many=f32 uints=u32 sints=i32");
    assertThat(field("Sampled", "textureDim")).endsWith("many=2d-ms uints=2d sints=3d shadow=cube");
  }

  @Test
  void rawCodeMakesAModuleOpaqueOnlyIfItIsReached() {
    assertThat(field("Opaque", "sampleType")).isEqualTo("plain=float many=unfilterable-float");
    assertThat(field("Clear", "sampleType")).isEqualTo("plain=unfilterable-float");
  }

  @Test
  void aModuleWithNoEntryIsReadWhole() {
    assertThat(field("NoEntry", "sampleType")).isEqualTo("sampled=float other=unfilterable-float");
    assertThat(field("NoEntry", "stages")).isEqualTo("sampled=[] other=[] linear=[]");
  }

  @Test
  void stagesAreThoseThatReach() {
    assertThat(field("Sampled", "stages"))
        .contains(
            "viaAlias=[fragment] both=[vertex,fragment] loaded=[vertex] measured=[vertex]"
                + " unreached=[]");
  }

  @Test
  void everyOtherKind() {
    assertThat(field("Kinds", "textureDim"))
        .isEqualTo("a=1d b=2d-array c=cube-array written=2d loaded=3d changed=2d-array");
    assertThat(field("Kinds", "storageAccess"))
        .isEqualTo("written=write-only loaded=read-only changed=read-write");
    assertThat(field("Kinds", "storageFormat"))
        .isEqualTo("written=rgba8unorm loaded=rgba16float changed=r32uint");
    assertThat(field("Kinds", "resourceKind"))
        .contains("video=external-texture written=storage-texture");
    assertThat(field("Kinds", "access")).isEqualTo("counter=read_write bytes=read");
    assertThat(field("Kinds", "dynamicStride")).isEqualTo("camera=256");
    Reflection kinds = of("Kinds");
    assertThat(
            ((TypeLayout.Struct) kinds.binding("params").layout()).members().getFirst().lengthOf())
        .isEqualTo("bytes");
    assertThat(((TypeLayout.Enumeration) kinds.overrides().get(1).type()).values())
        .containsExactly("FAST", "FINE")
        .inOrder();
    assertThat(kinds.entry("run").workgroupSizeFrom()).containsExactly("width");
    assertThat(kinds.entry("run").workgroupMemory()).isEqualTo(32);
  }

  @Test
  void sharedGroupsInferNothingFromTheirUsers() {
    assertThat(of("Owned").bindGroups().stream().map(group -> group.group() + " " + group.name()))
        .containsExactly("0 View", "1 null", "3 Material")
        .inOrder();
    assertThat(field("Owned", "access")).isEqualTo("lights=read hits=read_write");
    assertThat(field("Owned", "sampleType")).isEqualTo("sky=float height=unfilterable-float");
    assertThat(field("Owned", "visibility"))
        .contains("height=[vertex,fragment,compute] hits=[fragment,compute] linear=[fragment]");
    assertThat(field("Owned", "stages")).startsWith("camera=[vertex] lights=[fragment] sky=[]");
    assertThat(
            of("Owned").bindGroups().getFirst().entries().stream().map(BindEntry::owner).distinct())
        .containsExactly(BindEntry.Owner.HOST);
  }

  @Test
  void hostOwnedBindingsAndBlockNames() {
    assertThat(field("Owned", "binding"))
        .contains("second=0 target_=1 foreign=2 engine=3 params=4 pinned=9");
    assertThat(of("Owned").binding("target_").javaName()).isEqualTo("target");
    assertThat(field("Owned", "owner"))
        .contains("second=module target_=module foreign=host engine=host params=module");
    assertThat(field("Owned", "glslSpelling"))
        .isEqualTo("camera=std140-block foreign=std140-block engine=loose tint=std140-block");
    String vertex = compiled.text("T_Owned.vertex.vert");
    List<String> blocks =
        Stream.of("camera", "second", "foreign")
            .map(name -> of("Owned").binding(name).structName())
            .toList();
    assertThat(blocks).containsNoDuplicates();
    assertThat(blocks).contains("Camera");
    blocks.forEach(block -> assertThat(vertex).contains("layout(std140) uniform " + block + " {"));
    assertThat(of("Owned").binding("engine").glsl().looseNames())
        .containsExactly("u_turn", "u_on")
        .inOrder();
    assertThat(compiled.text("T_Owned.main.frag"))
        .containsMatch("uniform (highp )?mat2(x2)? u_turn;\\s+uniform bool u_on;");
  }

  @Test
  void glPointsDoNotCollide() {
    Reflection owned = of("Owned");
    assertThat(
            owned.bindings().stream()
                .filter(binding -> binding.structName() != null)
                .map(binding -> binding.glsl().point())
                .toList())
        .containsNoDuplicates();
    List<Integer> units =
        new ArrayList<>(owned.glslSamplers().stream().map(Glsl.CombinedSampler::unit).toList());
    units.add(owned.binding("lights").glsl().dataTexture().unit());
    assertThat(units).containsExactly(0, 1, 2);
    assertThat(
            of("Sampled").glslSamplers().stream()
                .filter(pair -> pair.sampler() != null)
                .map(pair -> pair.texture() + " " + pair.sampler()))
        .containsExactly(
            "viaHelper linear",
            "viaAlias linear",
            "both linear",
            "gathered linear",
            "exact nearest",
            "shadow compare");
  }

  @Test
  void portsAndVertexLayouts() {
    EntryPoint vertex = of("Owned").entry("vertex");
    assertThat(
            vertex.vertexBuffers().stream()
                .map(
                    buffer ->
                        buffer.arrayStride()
                            + " "
                            + buffer.stepMode()
                            + " "
                            + buffer.attributes().stream()
                                .map(
                                    input ->
                                        input.shaderLocation()
                                            + ":"
                                            + input.format()
                                            + "@"
                                            + input.offset()
                                            + ":"
                                            + input.glslName())
                                .toList()))
        .containsExactly(
            "16 vertex [0:float32x3@0:a_pos, 1:unorm8x4@12:a_color]",
            "16 instance [2:float32x2@0:a_turn0, 3:float32x2@8:a_turn1]")
        .inOrder();
    assertThat(
            of("Owned").entry("main").inputs().stream()
                .map(
                    port ->
                        port.builtin() != null
                            ? port.builtin()
                            : port.location() + " " + port.interpolation() + " " + port.sampling()))
        .containsExactly("position", "0 flat null", "1 perspective centroid")
        .inOrder();
  }

  @Test
  void featuresAndRaisedLimits() {
    assertThat(of("Demanding").requiredFeatures()).containsExactly("shader-f16", "subgroups");
    assertThat(of("Demanding").requiredLimits())
        .containsExactly(
            new Reflection.Limit("maxComputeWorkgroupSizeX", 512),
            new Reflection.Limit("maxComputeInvocationsPerWorkgroup", 512));
    assertThat(of("Demanding").entry("run").glsl().reason()).isNotEmpty();
    assertThat(of("Saxpy").requiredLimits()).isEmpty();
  }

  @Test
  void theRecordsAndTheJsonAgreeAndFitTheSchema() throws IOException {
    Schema schema =
        SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
            .getSchema(
                Files.readString(
                    Path.of(System.getProperty("shadegrown.root"), "docs/reflection.schema.json")));
    assertThat(compiled.files(".json")).hasSize(8);
    String sealed =
        """
        @Shader record U(U.S[] all, int[][] rows, double[] sum) {
          sealed interface S {} record A(int x) implements S {} record B() implements S {}
          @ComputeEntry void run(@Index int i) { sum[0] += rows[i].length; }
        }
        """;
    assertThat(
            schema.validate(Javac.compile(Javac.IMPORTS + sealed).text("U.json"), InputFormat.JSON))
        .isEmpty();
    for (String file : compiled.files(".json")) {
      String json = compiled.text(file);
      assertThat(json).isEqualTo(ReflectionJson.write(of(file.substring(2, file.length() - 5))));
      assertThat(json).doesNotContainMatch(": (null|false)");
      assertThat(schema.validate(json, InputFormat.JSON)).isEmpty();
    }
    String saxpy = compiled.text("T_Saxpy.json");
    for (String broken :
        List.of(
            saxpy.replace("read_write", "write"),
            saxpy.replace("\"access\": \"read\",", ""),
            saxpy.replace("storage-buffer", "texture"),
            saxpy.replace("\"stride\"", "\"step\""))) {
      assertThat(schema.validate(broken, InputFormat.JSON)).isNotEmpty();
    }
  }

  @Test
  void theCodeThatGoesWithItIsValid() {
    compiled.files(".wgsl").stream()
        .filter(file -> !file.contains("Demanding"))
        .map(compiled::text)
        .forEach(Shaders::validateWgsl);
    Shaders.validateGlsl(
        compiled.files(".vert", ".frag", ".comp").stream()
            .map(compiled.output()::resolve)
            .toList());
  }
}
