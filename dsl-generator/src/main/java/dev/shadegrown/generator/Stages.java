package dev.shadegrown.generator;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The built-ins that involve other invocations: derivatives, barriers, atomics and subgroups. */
final class Stages {
  private static final String LANES = Api.PACKAGE + ".internal.cpu.Collectives.";

  private Stages() {}

  static void declare(Api api) {
    fragments(api);
    barriers(api);
    atomics(api);
    votes(api);
    for (Shape shape : Shape.all(Kind.FLOAT, Kind.INT, Kind.UINT)) {
      reductions(api, shape);
      exchanges(api, shape);
    }
  }

  private static void fragments(Api api) {
    api.function(
        Member.of(
                "void discard()",
                "Drops this fragment. On the JVM it throws {@link DiscardException}.")
            .templates("discard", "discard")
            .traits("DISCARD", "EFFECT", "FRAGMENT_ONLY")
            .body("throw new DiscardException();"));
    for (Shape shape : Shape.all(Kind.FLOAT)) {
      for (String grain : List.of("", "Coarse", "Fine")) {
        derivative(
            api,
            shape,
            "dpdx" + grain,
            "dFdx",
            "how $0 changes from one pixel to the next along x");
        derivative(
            api,
            shape,
            "dpdy" + grain,
            "dFdy",
            "how $0 changes from one pixel to the next along y");
        derivative(
            api,
            shape,
            "fwidth" + grain,
            "fwidth",
            "the sum of the magnitudes of both derivatives of $0");
      }
    }
  }

  private static void derivative(Api api, Shape shape, String name, String glsl, String doc) {
    api.function(
        shape
            .member(
                "{T} " + name + "({T} value)",
                "Returns " + doc + ". On the JVM, which has no neighbouring pixels, it is zero.")
            .glsl(glsl + "($0)")
            .traits("DERIVATIVE", "FRAGMENT_ONLY", "READS_MEMORY", "NON_UNIFORM")
            .each("0f"));
  }

  private static void barriers(Api api) {
    barrier(api, "workgroup", "Shared", "{@link Workgroup} memory");
    barrier(api, "storage", "Buffer", "storage buffers");
    barrier(api, "texture", "Image", "storage textures");
    for (Shape shape : Shape.all(Kind.FLOAT, Kind.INT, Kind.UINT)) {
      api.function(
          shape
              .member(
                  "{T} workgroupUniformLoad({T}[] shared, int index)",
                  "Reads an element of {@link Workgroup} memory between two barriers, so that a"
                      + " branch on it may hold barriers too.")
              .templates(
                  "workgroupUniformLoad(&$0[$1])",
                  "{gT} sg_thenBarrier({gT} v) { barrier(); return v; }\n"
                      + "sg_thenBarrier((barrier(), $0[$1]))")
              .traits("BARRIER", "EFFECT", "READS_MEMORY", "COMPUTE_ONLY", "GLSL_310")
              .body(
                  "workgroupBarrier();\n{T} value = $0[$1];\nworkgroupBarrier();\nreturn value;"));
    }
  }

  private static void barrier(Api api, String space, String glslSpace, String memory) {
    String name = space + "Barrier";
    api.function(
        Member.of(
                "void " + name + "()",
                "Waits for the whole workgroup, which then sees what each invocation wrote to "
                    + memory
                    + ".")
            .glsl(
                "void sg_"
                    + name
                    + "() { memoryBarrier"
                    + glslSpace
                    + "(); barrier(); }\nsg_"
                    + name
                    + "()")
            .traits("BARRIER", "EFFECT", "COMPUTE_ONLY", "GLSL_310")
            .body(LANES + "barrier()"));
  }

  private static void atomics(Api api) {
    for (boolean array : new boolean[] {false, true}) {
      String target = array ? "AtomicIntegerArray cells, int index" : "AtomicInteger cell";
      String place = array ? "$0[$1]" : "$0";
      String index = array ? "$1, " : "";
      String value = array ? "$2" : "$1";
      Map<String, String> operations = new LinkedHashMap<>();
      operations.put("Add", "Integer::sum");
      operations.put("Sub", "(a, b) -> a - b");
      operations.put("Min", "Math::min");
      operations.put("Max", "Math::max");
      operations.put("And", "(a, b) -> a & b");
      operations.put("Or", "(a, b) -> a | b");
      operations.put("Xor", "(a, b) -> a ^ b");
      operations.put("Exchange", "(a, b) -> b");
      operations.forEach(
          (name, operation) ->
              api.function(
                  Member.of(
                          "int atomic" + name + "(" + target + ", int value)",
                          "Atomically applies {@code "
                              + operation
                              + "} to the cell and "
                              + value
                              + ", and returns what the cell held before.")
                      .templates(
                          "atomic" + name + "(&" + place + ", " + value + ")",
                          name.equals("Sub")
                              ? "atomicAdd(" + place + ", -(" + value + "))"
                              : "atomic" + name + "(" + place + ", " + value + ")")
                      .traits("EFFECT", "WRITES", "READS_MEMORY", "NON_UNIFORM", "GLSL_310")
                      .body("$0.getAndAccumulate(" + index + value + ", " + operation + ")")));
      api.function(
          Member.of(
                  "float atomicAddFloat(" + target + ", float value)",
                  "Atomically adds "
                      + value
                      + " to the float whose bits the cell holds, and returns that float as it"
                      + " was.")
              .java(array ? "Numbers.addFloatAt" : "Numbers.addFloat"));
    }
  }

  private static void votes(Api api) {
    subgroup(
        api,
        Member.of(
            "boolean subgroupAll(boolean condition)",
            "Returns whether $0 holds in every active invocation of the subgroup."),
        "reduce($0, Boolean::logicalAnd)");
    subgroup(
        api,
        Member.of(
            "boolean subgroupAny(boolean condition)",
            "Returns whether $0 holds in some active invocation of the subgroup."),
        "reduce($0, Boolean::logicalOr)");
    subgroup(
        api,
        Member.of(
            "UVec4 subgroupBallot(boolean condition)",
            "Returns a bit for each active invocation of the subgroup, set where $0 holds."),
        "ballot($0)");
    // wgpu-native has no subgroupElect, so it compares ranks, which every implementation can.
    subgroup(
        api,
        Member.of(
            "boolean subgroupElect()",
            "Returns true in only the lowest active invocation of the subgroup."),
        "(subgroupExclusiveAdd(1u) == 0u)",
        "elect()");
  }

  private static void reductions(Api api, Shape shape) {
    String add = shape.isVector() ? "{T}::add" : "(a, b) -> a + b";
    String mul = shape.isVector() ? "{T}::mul" : "(a, b) -> a * b";
    String scalar = shape.kind() == Kind.FLOAT ? "f" : "";
    reduction(api, shape, "Add", "sum", add);
    reduction(api, shape, "Mul", "product", mul);
    reduction(api, shape, "Min", "least", shape.isVector() ? "(a, b) -> a.min(b)" : "Math::min");
    reduction(api, shape, "Max", "greatest", shape.isVector() ? "(a, b) -> a.max(b)" : "Math::max");
    scans(api, shape, "Add", "sum", add, shape.isVector() ? "{T}.ZERO" : "0" + scalar);
    scans(api, shape, "Mul", "product", mul, shape.isVector() ? "{T}.ONE" : "1" + scalar);
    if (shape.kind() != Kind.FLOAT) {
      reduction(
          api, shape, "And", "bitwise and", shape.isVector() ? "{T}::and" : "(a, b) -> a & b");
      reduction(api, shape, "Or", "bitwise or", shape.isVector() ? "{T}::or" : "(a, b) -> a | b");
      reduction(
          api,
          shape,
          "Xor",
          "bitwise exclusive or",
          shape.isVector() ? "{T}::xor" : "(a, b) -> a ^ b");
    }
  }

  private static void reduction(Api api, Shape shape, String name, String noun, String operation) {
    subgroup(
        api,
        shape.member(
            "{T} subgroup" + name + "({T} value)",
            "Returns the " + noun + " of $0 over the active invocations of the subgroup."),
        "reduce($0, " + operation + ")");
  }

  private static void scans(
      Api api, Shape shape, String name, String noun, String operation, String identity) {
    String doc = "Returns the " + noun + " of $0 over the lower active invocations of the subgroup";
    subgroup(
        api,
        shape.member("{T} subgroupExclusive" + name + "({T} value)", doc + "."),
        "scan($0, " + identity + ", " + operation + ", false)");
    subgroup(
        api,
        shape.member("{T} subgroupInclusive" + name + "({T} value)", doc + ", and this one."),
        "scan($0, " + identity + ", " + operation + ", true)");
  }

  private static void exchanges(Api api, Shape shape) {
    subgroup(
        api,
        shape.member(
            "{T} subgroupBroadcastFirst({T} value)",
            "Returns $0 of the lowest active invocation of the subgroup."),
        "reduce($0, (a, b) -> a)");
    indexed(api, shape, "subgroupBroadcast", "id", "invocation $1, a constant,", "$1", true);
    indexed(api, shape, "subgroupShuffle", "id", "invocation $1", "$1", false);
    indexed(
        api, shape, "subgroupShuffleUp", "delta", "the invocation $1 lower", "lane - $1", false);
    indexed(
        api, shape, "subgroupShuffleDown", "delta", "the invocation $1 higher", "lane + $1", false);
    indexed(
        api,
        shape,
        "subgroupShuffleXor",
        "mask",
        "the invocation whose index differs by the bits of $1",
        "lane ^ $1",
        false);
    indexed(
        api,
        shape,
        "quadBroadcast",
        "id",
        "invocation $1, a constant, of this quad",
        "(lane & ~3) + $1",
        true);
    List<String> swaps = List.of("X", "Y", "Diagonal");
    for (int i = 0; i < swaps.size(); i++) {
      subgroup(
          api,
          shape.member(
              "{T} quadSwap" + swaps.get(i) + "({T} value)",
              "Returns $0 of the invocation across the " + swaps.get(i) + " of this quad."),
          "shuffle($0, lane -> lane ^ " + (i + 1) + ")");
    }
  }

  private static void indexed(
      Api api,
      Shape shape,
      String name,
      String parameter,
      String source,
      String lane,
      boolean constant) {
    Member member =
        shape.member(
            "{T} " + name + "({T} value, int " + parameter + ")",
            "Returns $0 of " + source + " in the subgroup.");
    subgroup(
        api,
        constant ? member.constant(1, 0, name.startsWith("quad") ? 3 : 127) : member,
        name + "($0, u32($1))",
        "shuffle($0, lane -> " + lane + ")");
  }

  private static void subgroup(Api api, Member member, String body) {
    subgroup(api, member, member.call(member.name()), body);
  }

  private static void subgroup(Api api, Member member, String wgsl, String body) {
    api.function(
        member
            .templates(wgsl, "")
            .traits("SUBGROUP", "READS_MEMORY", "NON_UNIFORM")
            .body(LANES + body));
  }
}
