/**
 * The graph, the conductors and the activity interfaces. Temporal replays this code, so it reads no
 * clock, starts no thread and does no I/O; and its records are stored in histories, so a field is
 * never renamed or removed.
 */
@NullMarked
package dev.baton.workflows;

import org.jspecify.annotations.NullMarked;
