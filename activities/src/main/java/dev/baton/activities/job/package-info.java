/** What every job kind has in common: its interface, its context, and the attempt that runs it. */
@NullMarked
package dev.baton.activities.job;

import org.jspecify.annotations.NullMarked;
