package dev.shadegrown.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Lists the command in the help. The launcher script runs it, since it needs the checkout. */
@Command(
    name = "test",
    description = "Run the project's linters and tests. Other arguments go to Maven.")
final class TestCommand implements Runnable {
  @Option(
      names = "--compiler",
      description = "Only the compiler's own tests, which need no driver.")
  boolean compiler;

  @Option(
      names = "--tools",
      description = "Only the tests that need a large outside tool, such as an IDE.")
  boolean tools;

  @Override
  public void run() {
    throw new UserError("the tests need a checkout: run ./shadegrown test there, or mvn verify");
  }
}
