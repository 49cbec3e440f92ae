/**
 * A bank's side of each payment format: strict parsers, and the replies that such a bank sends. It
 * judges the product's writers and readers, so it shares no code with them.
 */
@NullMarked
package dev.baton.sandbox.bank;

import org.jspecify.annotations.NullMarked;
