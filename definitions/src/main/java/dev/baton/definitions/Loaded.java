package dev.baton.definitions;

import java.util.List;

/**
 * What a folder holds.
 *
 * @param pipelines those with no fault, by name
 * @param faults of all the others, by file and line
 */
public record Loaded(List<Pipeline> pipelines, List<Fault> faults) {
  public Loaded {
    pipelines = List.copyOf(pipelines);
    faults = List.copyOf(faults);
  }
}
