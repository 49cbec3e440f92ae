/** Baton's production code with something to talk to, all of it on loopback. */
@NullMarked
package dev.baton.sandbox;

import org.jspecify.annotations.NullMarked;
