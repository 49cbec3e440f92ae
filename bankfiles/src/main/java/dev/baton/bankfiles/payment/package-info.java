/**
 * What goes into a payment file, and the checks that every format shares. A new format implements
 * {@link dev.baton.bankfiles.payment.PaymentFormat}.
 */
@NullMarked
package dev.baton.bankfiles.payment;

import org.jspecify.annotations.NullMarked;
