/**
 * The banks and other companies that Baton exchanges files with, as the worker's settings describe
 * them.
 */
@NullMarked
package dev.baton.activities.partner;

import org.jspecify.annotations.NullMarked;
