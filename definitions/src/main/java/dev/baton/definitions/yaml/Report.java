package dev.baton.definitions.yaml;

/** Takes the faults of one YAML file. */
@FunctionalInterface
public interface Report {
  void fault(int line, String message);
}
