/** {@code baton demo}: the shipped pipelines on made-up data, with faults and recovery. */
@NullMarked
package dev.baton.sandbox.demo;

import org.jspecify.annotations.NullMarked;
