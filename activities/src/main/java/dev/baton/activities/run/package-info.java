/** The bookkeeping behind the conductors: which run is meant, opening it, and how it ends. */
@NullMarked
package dev.baton.activities.run;

import org.jspecify.annotations.NullMarked;
