/** Where people's decisions about money arrive at a worker, and find the bean that takes them. */
@NullMarked
package dev.baton.activities.decision;

import org.jspecify.annotations.NullMarked;
