/** The conductors: one loop that starts what is ready, and the root that wraps it for a run. */
@NullMarked
package dev.baton.workflows.conductor;

import org.jspecify.annotations.NullMarked;
