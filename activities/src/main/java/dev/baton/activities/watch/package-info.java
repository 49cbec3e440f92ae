/**
 * The watchdog. It finds what is late from the definitions and the ledger alone, so that it works
 * while Temporal does not.
 */
@NullMarked
package dev.baton.activities.watch;

import org.jspecify.annotations.NullMarked;
