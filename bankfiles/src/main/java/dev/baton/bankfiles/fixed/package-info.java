/**
 * Fixed-width records, written and read by position. Positions start at 1 and include both ends, as
 * in the banks' guides.
 */
@NullMarked
package dev.baton.bankfiles.fixed;

import org.jspecify.annotations.NullMarked;
