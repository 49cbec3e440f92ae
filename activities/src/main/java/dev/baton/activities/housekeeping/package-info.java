/** The built-in custom jobs that archive and purge what old runs have left. */
@NullMarked
package dev.baton.activities.housekeeping;

import org.jspecify.annotations.NullMarked;
