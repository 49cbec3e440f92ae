/** What housekeeping may remove, and the locks that keep a start from racing with it. */
@NullMarked
package dev.baton.ledger.retention;

import org.jspecify.annotations.NullMarked;
