package dev.shadegrown.processor;

import dev.shadegrown.processor.diagnostic.Diagnostics;
import dev.shadegrown.processor.ir.JavaName;
import dev.shadegrown.processor.ir.Program;
import dev.shadegrown.processor.ir.ShaderDecl;
import dev.shadegrown.processor.ir.pass.Invariant;
import dev.shadegrown.processor.ir.pass.IrPrinter;
import dev.shadegrown.processor.ir.pass.PassRunner;
import dev.shadegrown.processor.ir.pass.Validator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Set;

/** Validates and dumps one shader's IR after each pass, as the options ask. */
final class PassInspector implements PassRunner.Observer {
  private final Options options;
  private final StringBuilder dump = new StringBuilder();

  PassInspector(Options options) {
    this.options = options;
  }

  @Override
  public Program after(String pass, Program input, Program program, Set<Invariant> invariants) {
    if (options.dump() != null) {
      String text = IrPrinter.print(program);
      boolean same = !dump.isEmpty() && text.equals(IrPrinter.print(input));
      dump.append("=== ").append(pass).append(same ? " (no change)\n" : "\n" + text + "\n");
    }
    return options.validate() ? Validator.validate(pass, program, invariants) : program;
  }

  /** Writes the dump, as far as the shader got. */
  void finish(ShaderDecl shader, Diagnostics diagnostics) {
    if (options.dump() == null) {
      return;
    }
    JavaName java = shader.java();
    String prefix = java.packageName().isEmpty() ? "" : java.packageName() + ".";
    try {
      Path folder = Files.createDirectories(Path.of(options.dump()));
      Files.writeString(folder.resolve(prefix + java.flat() + ".ir"), dump);
    } catch (IOException | InvalidPathException e) {
      diagnostics.error(
          BuildTag.OUTPUT,
          shader.span(),
          "the IR cannot be written to "
              + options.dump()
              + " ("
              + e
              + "); give -Ashadegrown.dump a folder that can be written");
    }
  }
}
