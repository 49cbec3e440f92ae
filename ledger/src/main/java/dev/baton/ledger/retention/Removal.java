package dev.baton.ledger.retention;

import java.util.Collection;

/** Deletes a few things in another system, while a start of their run waits. */
@FunctionalInterface
public interface Removal {
  /** One that is gone already is no fault. */
  void remove(Collection<String> names) throws Exception;
}
