/** NACHA, the United States' ACH format: payment files, returns and notifications of change. */
@NullMarked
package dev.baton.bankfiles.nacha;

import org.jspecify.annotations.NullMarked;
