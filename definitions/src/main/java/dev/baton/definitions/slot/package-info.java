/** When a pipeline runs, and which run an {@code at} means. */
@NullMarked
package dev.baton.definitions.slot;

import org.jspecify.annotations.NullMarked;
