package dev.shadegrown.processor.wgsl;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shadegrown.internal.WrittenWgsl;
import dev.shadegrown.processor.ir.Lists;
import dev.shadegrown.processor.wgsl.WgslFile.Entry;
import dev.shadegrown.processor.wgsl.WgslFile.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The workgroup variables of one entry, which wgpu-native neither zeroes nor measures. */
public final class WorkgroupMemory {
  /** No device has more, so the runtime refuses such an entry before it makes a module. */
  private static final int MOST_BYTES = 1 << 18;

  private final WgslFile file;
  private final Entry entry;
  private final List<Variable> variables;

  /** Finds those that an entry reaches. */
  public WorkgroupMemory(WgslFile file, Entry entry) {
    this.file = file;
    this.entry = entry;
    Set<String> reached = file.reach(List.of(entry.name())).names();
    variables =
        Lists.filter(
            file.variables(),
            one ->
                one.space().equals("workgroup")
                    && reached.contains(one.name())
                    && !entry.workgroupSize().isEmpty());
  }

  /** Their bytes as WebGPU counts them, with the defaults of any overrides. */
  public int bytes() {
    long bytes = 0;
    for (Variable variable : variables) {
      bytes += WgslType.roundUp(requireNonNull(variable.type()).size(), 16);
    }
    return (int) Math.min(bytes, 1 << 30);
  }

  /** Makes the entry start by zeroing them, and returns the declarations that this needs. */
  String prepare(Edits edits) {
    if (variables.isEmpty() || bytes() > MOST_BYTES) {
      return "";
    }
    Declaration function = requireNonNull(file.order.byName.get(entry.name()));
    String index =
        entry.inputs().stream()
            .filter(port -> "local_invocation_index".equals(port.builtin()))
            .map(port -> (port.owner() == null ? "" : port.owner().name() + ".") + port.name())
            .findFirst()
            .orElse(null);
    if (index == null) {
      index = "sg_index";
      edits.insert(function.parametersStart, "@builtin(local_invocation_index) sg_index: u32, ");
    }
    String name = "sg_zero_" + entry.name();
    edits.insert(function.bodyStart, " " + name + "(" + index + ");");
    StringBuilder code = new StringBuilder("fn " + name + "(sg_index: u32) {\n");
    code.append("  let sg_step = ")
        .append(product(Lists.map(entry.workgroupSize(), WgslFile.Axis::code)))
        .append(";\n");
    for (Variable variable : variables) {
      zero(List.of(variable.name()), List.of(), requireNonNull(variable.type()), code);
    }
    return code.append("  workgroupBarrier();\n}\n").append(limit()).toString();
  }

  /**
   * Adds a loop for each part that is no array, whose turns the invocations share.
   *
   * @param path the text of the place before, between and after its indices
   * @param lengths of the arrays that it is in
   */
  private static void zero(
      List<String> path, List<String> lengths, WgslType type, StringBuilder code) {
    if (type instanceof WgslType.Array array) {
      String length = requireNonNullElse(array.overrideLength(), String.valueOf(array.length()));
      zero(with(path, ""), with(lengths, length), array.element(), code);
    } else if (type instanceof WgslType.Struct struct
        && (struct.traits().atomic() || struct.traits().depth() > 1)) {
      for (WgslType.Member member : struct.members()) {
        int last = path.size() - 1;
        String longer = path.get(last) + "." + member.name();
        zero(with(path.subList(0, last), longer), lengths, member.type(), code);
      }
    } else {
      StringBuilder place = new StringBuilder(path.get(0));
      for (int i = 0; i < lengths.size(); i++) {
        String inner = product(lengths.subList(i + 1, lengths.size()));
        place.append("[sg_k / ").append(inner).append(" % u32(").append(lengths.get(i));
        place.append(")]").append(path.get(i + 1));
      }
      code.append("  for (var sg_k = sg_index; sg_k < ")
          .append(product(lengths))
          .append("; sg_k += sg_step) { ")
          .append(
              type instanceof WgslType.Atomic atomic
                  ? "atomicStore(&" + place + ", " + atomic.scalar() + "());"
                  : place + " = " + type + "();")
          .append(" }\n");
    }
  }

  /** Only the module knows the values of lengths that overrides give. */
  private String limit() {
    List<String> terms = new ArrayList<>();
    boolean varies = false;
    for (Variable variable : variables) {
      WgslType type = requireNonNull(variable.type());
      if (type instanceof WgslType.Array array && array.overrideLength() != null) {
        terms.add("f32(" + array.overrideLength() + ") * " + array.element().stride());
        varies = true;
      } else {
        terms.add(String.valueOf(WgslType.roundUp(type.size(), 16)));
      }
    }
    return varies
        ? "const_assert "
            + String.join(" + ", terms)
            + " <= "
            + WrittenWgsl.WORKGROUP_MEMORY
            + ";\n"
        : "";
  }

  private static String product(List<String> factors) {
    return factors.isEmpty()
        ? "1u"
        : "(" + String.join(" * ", Lists.map(factors, factor -> "u32(" + factor + ")")) + ")";
  }

  private static List<String> with(List<String> list, String last) {
    List<String> longer = new ArrayList<>(list);
    longer.add(last);
    return longer;
  }
}
