/** A service on loopback for {@code http} jobs to call. */
@NullMarked
package dev.baton.sandbox.http;

import org.jspecify.annotations.NullMarked;
