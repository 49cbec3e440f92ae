/** Payments Canada's Standard 005: payment files and returned items. */
@NullMarked
package dev.baton.bankfiles.cpa005;

import org.jspecify.annotations.NullMarked;
