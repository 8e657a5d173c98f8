package dev.shadegrown.tests.fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** The random choices of one part of a program, which depend only on the path to that part. */
final class Dice {
  private final Genome genome;
  private final long id;
  private final SplittableRandom random;
  private final List<Long> parts;

  Dice(Genome genome) {
    this(genome, genome.seed(), new ArrayList<>());
  }

  private Dice(Genome genome, long id, List<Long> parts) {
    this.genome = genome;
    this.id = id;
    this.parts = parts;
    random = new SplittableRandom(id);
  }

  Dice part() {
    return new Dice(genome, random.nextLong(), parts);
  }

  /** Whether this part is pruned; if not, it is noted as one that could be. */
  boolean pruned() {
    return genome.pruned().contains(id) || !parts.add(id);
  }

  /** The parts of the whole program that could be pruned, outermost first. */
  List<Long> parts() {
    return parts;
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  long bits() {
    return random.nextLong();
  }

  <T> T pick(List<T> choices) {
    // Scaling, and not a remainder, keeps most picks the same when the list loses an entry.
    return choices.get((int) (random.nextDouble() * choices.size()));
  }
}
