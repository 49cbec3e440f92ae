/**
 * YAML with its line numbers, and the shapes that bind it to records. The shape that reads a value
 * also writes its JSON Schema, so the two cannot drift apart.
 */
@NullMarked
package dev.baton.definitions.yaml;

import org.jspecify.annotations.NullMarked;
