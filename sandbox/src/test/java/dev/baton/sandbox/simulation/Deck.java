package dev.baton.sandbox.simulation;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/** Cards in random order. Unlike dice it gives each in turn, so that a short run meets them all. */
final class Deck<T> {
  private final List<Optional<T>> cards = new ArrayList<>();
  private final List<Optional<T>> left = new ArrayList<>();
  private final Random random;

  Deck(Random random, List<T> faces, int blanks) {
    this.random = random;
    faces.forEach(face -> cards.add(Optional.of(face)));
    cards.addAll(Collections.nCopies(blanks, Optional.empty()));
  }

  Optional<T> draw() {
    if (left.isEmpty()) {
      left.addAll(cards);
      Collections.shuffle(left, random);
    }
    return left.remove(left.size() - 1);
  }

  /** For a card that came to nothing: it is the next to be drawn. */
  void putBack(T face) {
    left.add(Optional.of(face));
  }
}
