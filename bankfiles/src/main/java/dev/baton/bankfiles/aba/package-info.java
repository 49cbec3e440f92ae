/** Australia's BECS Direct Entry, known as ABA: payment files and returns. */
@NullMarked
package dev.baton.bankfiles.aba;

import org.jspecify.annotations.NullMarked;
