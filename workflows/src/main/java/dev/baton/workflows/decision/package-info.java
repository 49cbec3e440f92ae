/**
 * How a person's decision about money reaches a worker. The command line has no client for the
 * bucket or the bank, and such a decision needs them.
 */
@NullMarked
package dev.baton.workflows.decision;

import org.jspecify.annotations.NullMarked;
