/** What workflows ask of the ledger about a run, and what they get back. */
@NullMarked
package dev.baton.workflows.run;

import org.jspecify.annotations.NullMarked;
