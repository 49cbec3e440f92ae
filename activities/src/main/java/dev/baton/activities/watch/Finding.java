package dev.baton.activities.watch;

import dev.baton.ledger.alert.Alert;

/** Something that is not as it should be. Its alert's key tells it from all others. */
record Finding(Alert alert, Force force) {

  /** What a finding does to alerts. */
  enum Force {
    /** It raises one, and keeps it open. */
    ALERTS,
    /** It keeps one open, but is no reason to raise one. */
    EXCUSED,
    /** It was late and is done. If nobody was told, an alert is raised and resolved at once. */
    RECOVERED,
    /** It shows in the pipeline's health. Any alert is another's to raise. */
    SHOWN
  }

  static Finding of(Alert alert) {
    return new Finding(alert, Force.ALERTS);
  }

  String key() {
    return alert.key();
  }
}
