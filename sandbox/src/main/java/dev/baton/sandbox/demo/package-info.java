/** {@code baton demo}: the shipped pipeline on made-up data, broken and recovered. */
@NullMarked
package dev.baton.sandbox.demo;

import org.jspecify.annotations.NullMarked;
