package dev.baton.sandbox.demo;

/** One story of the demo. All acts share one sandbox, whose clock only moves forward. */
interface Act {
  /** Creates its data and gives its settings, before the worker starts. */
  void prepare(Stage stage);

  void play(Stage stage);
}
