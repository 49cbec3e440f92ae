/**
 * The few Spanner calls and statement shapes that Baton uses, over rows with versions. Test
 * equipment, not an emulator: it refuses everything else, and takes injected faults.
 */
@NullMarked
package dev.baton.sandbox.spanner;

import org.jspecify.annotations.NullMarked;
