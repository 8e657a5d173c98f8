package dev.shadegrown.processor.analyse;

import dev.shadegrown.internal.Intrinsic.Trait;
import dev.shadegrown.processor.diagnostic.Span;
import dev.shadegrown.processor.ir.Builtin;
import dev.shadegrown.processor.ir.Function;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.Signature;
import dev.shadegrown.processor.ir.Type;
import dev.shadegrown.processor.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the bindings that {@code @Raw} text names, and whether it writes them. */
final class RawUses {
  private static final Pattern COMMENT = Pattern.compile("//[^\\n]*|/\\*.*?\\*/", Pattern.DOTALL);
  private static final Pattern NAME =
      Pattern.compile("(?<![\\p{L}\\p{N}_.])[\\p{L}_][\\p{L}\\p{N}_]*");
  private static final Pattern ASSIGNED = Pattern.compile("(?:[-+*/%&|^]|<<|>>)?=(?!=)|\\+\\+|--");
  private static final Pattern STORED =
      Pattern.compile("(?:(?:texture|image)Store\\s*\\(|\\+\\+|--)\\s*$");
  private static final Pattern SIZED =
      Pattern.compile("(?:textureDimensions|textureNumLayers|imageSize)\\s*\\(\\s*$");
  private static final Pattern COLLECTIVE =
      Pattern.compile(
          "\\b(?:(textureSample(?:Bias|Compare)?|(?:dpd[xy]|fwidth)(?:Fine|Coarse)?)|((?:workgroup|storage|texture)Barrier|subgroup[A-Z]\\w+))\\s*\\(");
  private static final int CONTEXT = 40;

  private RawUses() {}

  /** The first call in the text that invocations must make together. */
  static @Nullable Builtin collective(Function.RawCode raw) {
    Matcher call =
        COLLECTIVE.matcher(
            COMMENT.matcher(raw.wgsl() + "\n" + String.join("\n", raw.included())).replaceAll(" "));
    if (!call.find()) {
      return null;
    }
    return call.group(1) != null
        ? Builtin.of(call.group(1), "", "", Trait.DERIVATIVE)
        : Builtin.of(call.group(2), "", "", Trait.BARRIER);
  }

  static Map<Variable, Use> find(Function.RawCode raw, Signature signature, ShaderDecl decl) {
    Map<String, List<ShaderDecl.Binding>> named = namesOf(decl);
    signature.parameters().forEach(parameter -> named.remove(parameter.name()));
    Span span = signature.span();
    Map<Variable, Use> uses = new LinkedHashMap<>();
    String text = COMMENT.matcher(raw.wgsl() + "\n;" + raw.glsl()).replaceAll(" ");
    for (Matcher name = NAME.matcher(text); name.find(); ) {
      for (ShaderDecl.Binding binding : named.getOrDefault(name.group(), List.of())) {
        String before = text.substring(Math.max(0, name.start() - CONTEXT), name.start());
        boolean writes =
            binding.writable()
                && (STORED.matcher(before).find()
                    || ASSIGNED
                        .matcher(text)
                        .region(pathEnd(text, name.end()), text.length())
                        .lookingAt());
        boolean image = binding.variable().type() instanceof Type.StorageTexture;
        boolean reads = !image || (!writes && !SIZED.matcher(before).find());
        uses.merge(
            binding.variable(),
            new Use(span, reads ? span : null, writes ? span : null, null),
            Use::merge);
      }
    }
    return uses;
  }

  private static Map<String, List<ShaderDecl.Binding>> namesOf(ShaderDecl decl) {
    Map<String, List<ShaderDecl.Binding>> named = new HashMap<>();
    for (ShaderDecl.Binding binding : decl.bindings()) {
      String name =
          binding.variable().kind() == Variable.Kind.PARAM
              ? "params"
              : binding.name().replace('.', '_');
      named.computeIfAbsent(name, key -> new ArrayList<>()).add(binding);
    }
    return named;
  }

  /** Skips the indices and members that follow a name. */
  private static int pathEnd(String text, int start) {
    int depth = 0;
    for (int at = start; at < text.length(); at++) {
      char c = text.charAt(at);
      if (c == '[') {
        depth++;
      } else if (c == ']' && depth > 0) {
        depth--;
      } else if (depth == 0
          && c != '.'
          && !Character.isJavaIdentifierPart(c)
          && !Character.isWhitespace(c)) {
        return at;
      }
    }
    return text.length();
  }
}
