/**
 * The few Cloud Storage calls that Baton makes, over a folder. Test equipment, not an emulator: it
 * refuses every other call.
 */
@NullMarked
package dev.baton.sandbox.storage;

import org.jspecify.annotations.NullMarked;
