/** The {@code custom} kind: jobs that are the user's own Spring beans. */
@NullMarked
package dev.baton.activities.custom;

import org.jspecify.annotations.NullMarked;
