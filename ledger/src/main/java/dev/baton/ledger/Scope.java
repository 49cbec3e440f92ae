package dev.baton.ledger;

import dev.baton.ledger.NodeRecord.State;
import dev.baton.workflows.Refusal;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What a request does to a run's jobs.
 *
 * @param named the jobs that {@code redo} or {@code only} asked for
 * @param renewed the jobs that get a new generation, and so become not done
 * @param toDo the jobs that the conductors are to do
 */
public record Scope(Set<String> named, Set<String> renewed, Set<String> toDo) {

  /** For a start that joins an open run. See {@link Flags#reconsider} for the jobs that are off. */
  static Scope ofJoining(Tree tree) {
    return new Scope(
        Set.of(),
        Set.of(),
        tree.jobs().stream()
            .filter(job -> !job.state().finished())
            .map(NodeRecord::name)
            .collect(Collectors.toSet()));
  }

  /** Throws a {@link Refusal} for an unknown name, or an {@code only} that could never start. */
  public static Scope of(Tree tree, List<String> redo, List<String> only) {
    Set<String> named = new LinkedHashSet<>();
    for (String name : redo.isEmpty() ? only : redo) {
      tree.jobsUnder(tree.node(name)).forEach(job -> named.add(job.name()));
    }
    Set<String> renewed = new LinkedHashSet<>(named);
    // A person's skip holds until the job itself is asked for.
    tree.dependents(named).stream()
        .filter(job -> tree.node(job).state() != State.SKIPPED)
        .forEach(renewed::add);
    Set<String> notDone = new LinkedHashSet<>();
    for (NodeRecord job : tree.jobs()) {
      boolean flagToRead = job.state() == State.OFF && only.isEmpty();
      if (renewed.contains(job.name()) || !job.state().finished() || flagToRead) {
        notDone.add(job.name());
      }
    }
    if (only.isEmpty()) {
      return new Scope(named, renewed, notDone);
    }
    notDone.removeAll(named);
    refuseIfBlocked(tree, named, notDone);
    return new Scope(named, renewed, named);
  }

  private static void refuseIfBlocked(Tree tree, Set<String> named, Set<String> leftOut) {
    Set<String> blocked = new HashSet<>(tree.dependents(leftOut));
    named.stream()
        .filter(blocked::contains)
        .findFirst()
        .ifPresent(
            job -> {
              List<String> missing =
                  leftOut.stream()
                      .filter(need -> tree.dependents(List.of(need)).contains(job))
                      .limit(10)
                      .toList();
              throw new Refusal(
                  ("%s must wait for %s, which would not be done. Add what it waits for to"
                          + " \"only\", or start the run without \"only\".")
                      .formatted(job, String.join(", ", missing)));
            });
  }
}
