/** What the watchdog reads and remembers, and the forecast of when a run will be done. */
@NullMarked
package dev.baton.ledger.watch;

import org.jspecify.annotations.NullMarked;
