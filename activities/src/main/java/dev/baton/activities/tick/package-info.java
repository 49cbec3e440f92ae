/** Work that a worker does by its own timer, and so also while Temporal is down. */
@NullMarked
package dev.baton.activities.tick;

import org.jspecify.annotations.NullMarked;
