/**
 * The {@code http} job: one call to a service. A message names the method, scheme and host and no
 * more, since a path, a header or a response may hold a secret.
 */
@NullMarked
package dev.baton.activities.http;

import org.jspecify.annotations.NullMarked;
