package dev.baton.definitions.spec;

/** A record with rules that no single {@link Key} can state. The loader calls it once bound. */
public interface Checked {
  default void check(Review review) {}

  /** The YAML that a record came from. */
  interface Review {
    boolean given(String key);

    /**
     * @param message continues a sentence that begins with the path, as in "must be ..."
     * @param path keys, or a list's item, from the record down to what is wrong
     */
    void fault(String message, String... path);
  }
}
