/** How a conductor runs a job: the activity's input, its options, and what its failures mean. */
@NullMarked
package dev.baton.workflows.job;

import org.jspecify.annotations.NullMarked;
