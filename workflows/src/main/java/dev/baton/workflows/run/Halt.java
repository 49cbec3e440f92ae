package dev.baton.workflows.run;

/** A node that nothing but a new start will move, and why. */
public record Halt(String node, String cause) {}
