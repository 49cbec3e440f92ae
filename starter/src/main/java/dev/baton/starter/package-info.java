/** Starting and steering runs from outside a worker. */
@NullMarked
package dev.baton.starter;

import org.jspecify.annotations.NullMarked;
