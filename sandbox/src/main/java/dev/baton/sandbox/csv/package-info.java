/** Tables as CSV files: a user's own on the way in, and the published ones on the way out. */
@NullMarked
package dev.baton.sandbox.csv;

import org.jspecify.annotations.NullMarked;
