/** The one workflow type that starts everything, its input and its result. */
@NullMarked
package dev.baton.workflows.start;

import org.jspecify.annotations.NullMarked;
