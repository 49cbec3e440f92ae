/** {@code baton sandbox}: the stand-ins and a worker on Temporal's dev server, until stopped. */
@NullMarked
package dev.baton.sandbox.stack;

import org.jspecify.annotations.NullMarked;
