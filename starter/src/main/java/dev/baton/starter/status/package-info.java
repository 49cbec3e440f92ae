/** A run's state, as a tree for people and as JSON for programs. */
@NullMarked
package dev.baton.starter.status;

import org.jspecify.annotations.NullMarked;
