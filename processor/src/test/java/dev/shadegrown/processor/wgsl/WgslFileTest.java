package dev.shadegrown.processor.wgsl;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WgslFileTest {
  /** Every production of the grammar. */
  static final String GRAMMAR =
      """
      enable f16, subgroups,;
      requires pointer_composite_access;
      diagnostic(off, vendor.rule,);
      ;
      /* outer /* inner // */ still outer */
      const_assert größe > 1 && (größe < 9 || false);
      alias Rows = array<array<vec2<f16>, (größe >> 1),>, select(2, 3, (1 > 2))>;
      const größe = 0x4u;
      const floats = array(0f, 1.h, .5e-2f, 1e3, 0x1.8p1f, 0X.8, 0x1p-2h);
      @id(1) override gain: f32 = 1.0;
      override bare: bool;
      struct Data { @align(16,) @size(64) rows: Rows, count: atomic<u32>, tail: array<u32>, }
      @group(0) @binding(0) var<storage, read_write> data: Data;
      @group(0) @binding(1) var image: texture_storage_2d<r32float, read>;
      @group(1) @binding(0) var colors: texture_2d<f32>;
      @group(1) @binding(1) var linear: sampler;
      var<private> seed = 1i;
      var<workgroup> tile: array<f32, größe>;

      @must_use @diagnostic(warning, derivative_uniformity)
      fn read(p: ptr<function, vec2i>, n: i32,) -> i32 {
        let pair = array<i32, 2>(n--1, - -n);
        var<function> a: array<vec2<i32>>= array<vec2<i32>>();
        const k = ~1 & 2 & 3;
        const_assert k >= 0;
        (*p).x += n << 1u; p.y >>= 1u; *&seed = n % 2; seed--; _ = !(n != 1);
        @diagnostic(off, a) { ; }
        if n < 1 && k > 0 { return 0; } else if (n <= 2) { discard; } else { }
        switch n @diagnostic(off, a) {
          case 1, 2, { break; }
          case 3, default: { }
        }
        loop @diagnostic(off, a) {
          let n = n + 1;
          continuing { break if n > 3; }
        }
        for (var i = 0; i < 2; i++) { continue; }
        for (;;) { break; }
        while n == 1 { workgroupBarrier(); }
        return bitcast<i32>(vec2(pair[0], 1).yx[1]);
      }

      @compute @workgroup_size(größe, 2,) fn main(@builtin(local_invocation_index) i: u32) {
        tile[i] = gain * textureSampleLevel(colors, linear, vec2f(), 0).x;
        atomicStore(&data.count, 1);
      }
      struct Out { @invariant @builtin(position) at: vec4f, @location(0) @interpolate(flat, either) id: u32 }
      @vertex fn vertex(@location(0) at: vec4f) -> Out { return Out(at, 0); }
      @fragment fn fragment() -> @builtin(frag_depth, greater) f32 { return 1; }
      """;

  static WgslFile read(String text) {
    return new WgslFile(List.of(new WgslSource.File("a.wgsl", text)));
  }

  private static String error(String text) {
    return assertThrows(WgslException.class, () -> read(text)).getMessage();
  }

  private static WgslType typeOf(String declarations) {
    return read(declarations + " @group(0) @binding(0) var<storage> x: T;")
        .bindings()
        .get(0)
        .type();
  }

  @Test
  void readsTheWholeGrammar() {
    WgslFile file = read(GRAMMAR);
    assertThat(file.entries().stream().map(WgslFile.Entry::name).toList())
        .containsExactly("main", "vertex", "fragment")
        .inOrder();
    assertThat(file.entries().get(0).workgroupSize().get(0).size()).isEqualTo(4);
    assertThat(file.features(file.reachOf(file.entries())))
        .containsExactly("shader-f16", "subgroups");
  }

  @Test
  void lineEndingsAndAByteOrderMarkChangeNothing() {
    for (String ending : List.of("\r\n", "\r")) {
      WgslFile file = read("\uFEFF" + GRAMMAR.replace("\n", ending));
      assertThat(file.bindings()).isEqualTo(read(GRAMMAR).bindings());
      assertThat(file.source().text()).isEqualTo(GRAMMAR);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          2 + 3 * 4 - 10 / 3 % 2 # 13
          (1u << 4u) | 0x3 # 19
          -7 / 2 + 5 # 2
          0xffffffffu + 3u # 2
          ~0u >> 30 # 3
          u32(ceil(f32(10) / 4.0)) # 3
          i32(log2(1024.0)) + i32(pow(2, 3)) # 18
          max(N, 3) + min(1u, 2) + clamp(9, 0, 4) + abs(-2) # 13
          select(1, 2, N > 5 && !false) # 2
          vec3(1, 2, 3).zy.x * vec2u(4)[1] # 12
          dot(vec2(2, 3), vec2i(4, 5)) # 23
          array(5, 6, 7)[2] + array<u32, 1000000>()[9] # 7
          S(8, vec2(1, 2)).b.y + S().a # 2
          u32(mat2x2(1, 2, 3, 4)[1].x) # 3
          countOneBits(255u) + firstLeadingBit(16u) + extractBits(0xF0u, 4, 2) # 15
          bitcast<u32>(1f) >> 29 # 1
          U(N) # 6
          """)
  void evaluatesConstantExpressions(String expression, int value) {
    String others =
        "const N = M * 2; const M: u32 = 3; struct S { a: u32, b: vec2u } alias U = u32;";
    var array = (WgslType.Array) typeOf("alias T = array<f32, (" + expression + ")>;" + others);
    assertThat(array.length()).isEqualTo(value);
  }

  @Test
  void laysOutStructsByWgslsRules() {
    var struct =
        (WgslType.Struct)
            typeOf(
                """
                enable f16;
                struct T { a: f16, b: vec3f, c: f32, d: mat3x2f, @size(40) e: Inner, f: array<vec3h, 3> }
                struct Inner { x: f32, @align(16) y: i32 }
                """);
    assertThat(struct.members().stream().map(WgslType.Member::offset).toList())
        .containsExactly(0, 16, 28, 32, 64, 104)
        .inOrder();
    assertThat(struct.size()).isEqualTo(128);
  }

  @Test
  void aModulesOwnNamesHideThePredeclaredOnes() {
    assertThat(typeOf("alias T = vec2f; alias vec2f = u32;")).isEqualTo(WgslType.Scalar.U32);
  }

  @Test
  void localsHideBindingsOnlyInTheirScope() {
    WgslFile file =
        read(
            """
            @group(0) @binding(0) var<uniform> a: f32;
            @group(0) @binding(1) var<uniform> b: f32;
            @group(0) @binding(2) var<uniform> c: f32;
            @group(0) @binding(3) var<uniform> d: f32;
            struct S { d: f32 }
            fn f(a: f32, s: S) -> f32 { let b = b; { let c = 1.0; } return a + c + s.d; }
            """);
    assertThat(file.reach(List.of("f")).names()).containsExactly("f", "S", "b", "c");
  }

  @Test
  void followsTexturesAndSamplersThroughCallsAndLets() {
    WgslFile file =
        read(
            """
            @group(0) @binding(0) var a: texture_2d<f32>;
            @group(0) @binding(1) var b: texture_2d<f32>;
            @group(0) @binding(2) var s: sampler;
            fn inner(p: sampler, t: texture_2d<f32>) -> vec4f { return textureGather(1, t, p, vec2f()); }
            fn outer(t: texture_2d<f32>) -> vec4f { let same = (t); return inner(s, same); }
            fn f() -> vec4f { return outer(a) + textureLoad(b, vec2i(), 0); }
            """);
    assertThat(file.reach(List.of("f")).pairs()).containsExactly(new WgslFile.Pair("a", "s"));
  }

  @Test
  void joinsFilesThatWereModulesByThemselves() {
    String shared = "struct S { a: f32 }\n@group(0) @binding(0) var<uniform> s: S;\n";
    WgslFile file =
        new WgslFile(
            List.of(
                new WgslSource.File(
                    "v.wgsl",
                    shared
                        + "const K = 1f;"
                        + "@vertex fn main() -> @builtin(position) vec4f { return vec4f(K); }"),
                new WgslSource.File(
                    "f.wgsl",
                    "enable f16;\n"
                        + shared.replace(" }", ", }")
                        + "const K = 2f;\n"
                        + "@fragment fn main() -> @location(0) vec4f { return vec4f(K * s.a); }")));
    WgslFile.Entry fragment = file.entries().get(1);
    assertThat(file.source().locate(fragment.position())).isEqualTo("f.wgsl:5");
    assertThat(file.reachOf(List.of(fragment)).names())
        .containsExactly("main_fragment", "K_2", "s", "S");
    assertThat(file.source().text()).startsWith("enable f16");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      quoteCharacter = '"',
      textBlock =
          """
          fn f() { let a = 1 & 2 | 3; } @ 1:24: WGSL gives '|' no precedence
          fn f() { let a = 1 < 2 < 3; } @ 1:24: WGSL gives '<' no precedence
          fn f() { let a = 012; } @ 1:18: this is no number
          fn f() { let a = 1; let a = 2; } @ 1:25: a is declared twice
          fn f() { break; } @ 1:10: this break is not in a loop
          fn f() { f(); } @ 1:10: f needs itself
          fn f() { g(); } @ 1:10: g is not declared
          fn f() { 1 + 2; } @ 1:10: expected a statement
          fn f() { if true { } @ 1:21: expected '}', but found the end
          fn class() {} @ 1:4: WGSL reserves 'class'
          /* a /* b */ @ 1:1: this comment never ends
          const a = 1; #import b @ 1:14: WGSL has no preprocessor
          const a = 1; enable f16; @ 1:14: a directive must come before
          const a = 1; const a = 2; @ 1:20: a is already declared at a.wgsl:1
          const_assert 1 > 2; @ 1:1: this assertion is false
          struct S { a: f32; } @ 1:18: expected ',' or '}'
          struct S { a: array<f32>, b: f32 } @ 1:15: only the last member
          struct S { a: array<f32, 4 } @ 1:20: these template arguments
          alias A = array<f32, 1 / 0>; @ 1:22: this divides by zero
          alias A = array<f32, 2 - 2>; @ 1:22: a length must be at least 1
          alias A = array<f32, 1.5>; @ 1:22: a length must be an integer
          alias A = array<mat4x4f, 1 << 30>; @ 1:11: this takes 68719476736 bytes
          alias A = vec3<f32, f32>; @ 1:11: vec3 takes 1 template argument
          alias A = vec2h; @ 1:11: vec2h needs 'enable f16;'
          var<uniform> a: f32; @ 1:14: a needs both
          var<uniform> a: bool; @ 1:14: a buffer cannot hold a bool
          var<storage> a: atomic<u32>; @ 1:14: an atomic needs
          var a: f32; @ 1:5: a f32 at module scope needs
          """)
  void malformedTextGetsALocatedError(String text, String message) {
    assertThat(error(text)).startsWith("a.wgsl:" + message);
  }

  @Test
  void nestingHasALimit() {
    int deep = 100_000;
    for (String text :
        List.of(
            "const a = " + "(".repeat(deep),
            "const a = " + "!".repeat(deep),
            "alias A = " + "array<".repeat(deep) + "f32" + ">".repeat(deep),
            "fn f() " + "{".repeat(deep))) {
      assertThat(error(text)).contains("nested more than 256 deep");
    }
    assertThat(error(chain(100, "struct S%2$s { a: S%1$s }") + "alias S0 = f32;"))
        .contains("types can nest at most 60 deep");
  }

  @Test
  void longRunsAreNoNesting() {
    int length = 30_000;
    String constants = chain(length, "const c%2$s = c%1$s + 1;") + "const c0 = 0;";
    String sum = "1" + " + 1".repeat(length - 1);
    String branches = "fn f() { if true {}" + " else if true {}".repeat(length) + " }";
    var array =
        (WgslType.Array)
            typeOf(constants + branches + "alias T = array<f32, c" + length + " + " + sum + ">;");
    assertThat(array.length()).isEqualTo(2 * length);
  }

  /** Declarations that each use the next. */
  private static String chain(int length, String format) {
    return IntStream.range(0, length)
        .mapToObj(i -> format.formatted(length - i - 1, length - i))
        .collect(Collectors.joining("\n"));
  }
}
