package dev.shadegrown.cli;

import picocli.CommandLine.Command;

/** Lists the command in the help. The launcher script runs it, since it needs the checkout. */
@Command(name = "test", description = "Run the project's linters and tests. Arguments go to Maven.")
final class TestCommand implements Runnable {
  @Override
  public void run() {
    throw new UserError("the tests need a checkout: run ./shadegrown test there, or mvn verify");
  }
}
