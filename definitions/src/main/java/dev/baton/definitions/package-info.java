/** A pipeline as Baton runs it: immutable and already checked. */
@NullMarked
package dev.baton.definitions;

import org.jspecify.annotations.NullMarked;
