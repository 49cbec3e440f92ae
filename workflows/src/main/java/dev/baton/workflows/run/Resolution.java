package dev.baton.workflows.run;

import org.jspecify.annotations.Nullable;

/**
 * What a request comes to.
 *
 * @param excuse why there is nothing to do, such as a closed day; null if the run is to start
 */
public record Resolution(Start start, @Nullable String excuse) {}
