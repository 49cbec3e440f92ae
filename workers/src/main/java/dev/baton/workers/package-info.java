/** The Spring Boot process that runs the conductors and the jobs: its settings and its wiring. */
@NullMarked
package dev.baton.workers;

import org.jspecify.annotations.NullMarked;
