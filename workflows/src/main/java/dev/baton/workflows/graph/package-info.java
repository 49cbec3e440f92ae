/** One conductor's nodes, and the pure function that says which of them start next. */
@NullMarked
package dev.baton.workflows.graph;

import org.jspecify.annotations.NullMarked;
