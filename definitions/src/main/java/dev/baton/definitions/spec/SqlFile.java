package dev.baton.definitions.spec;

/** A SQL file: in YAML its path, and once loaded also its text, with LF line ends and no BOM. */
public record SqlFile(String path, Template text) {}
